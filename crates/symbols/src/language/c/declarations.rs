//! Reads variables, fields, prototypes and enumerators from their tokens.
//!
//! The grammar is no help here: macros such as `__user` or `GUARDED_BY(lock)` stand in too many declarations.

use std::ops::Range;

use super::names::{function, qualified, record_keyword};
use super::parts::{Part, closing, names};
use crate::found::Found;
use crate::lexer::{Dialect, Kind, Lexer, Token, is_word_byte};

/// Words that are neither a type nor a name.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "class", "const", "constexpr", "enum", "extern", "inline", "mutable", "override", "register", "restrict", "static",
    "struct", "template", "thread_local", "typedef", "typename", "union", "virtual", "volatile",
];
const TYPES: &[&str] = &[
    "auto", "bool", "char", "double", "float", "int", "long", "short", "signed", "unsigned", "void",
];
/// What starts with one of these declares no name of its own.
const OTHER_STATEMENTS: &[&str] =
    &["friend", "goto", "namespace", "return", "static_assert", "using"];

pub fn in_file(skeleton: &[u8]) -> Vec<Found> {
    declarations(skeleton, false)
}

pub fn in_record(skeleton: &[u8]) -> Vec<Found> {
    declarations(skeleton, true)
}

pub fn enumerator(skeleton: &[u8]) -> Vec<Found> {
    let name = Lexer::new(skeleton, 0, Dialect::C).next().filter(|token| token.kind == Kind::Word);
    // A call is a macro that stands for enumerators.
    let name = name.filter(|name| skeleton.get(name.range().end) != Some(&b'('));
    name.map(|name| Found::new("member", name.range(), skeleton)).into_iter().collect()
}

fn declarations(skeleton: &[u8], is_member: bool) -> Vec<Found> {
    let mut found = Vec::new();
    if !skeleton.ends_with(b";") {
        return found;
    }
    let mut tokens = Lexer::new(skeleton, 0, Dialect::C);
    let (mut has_type, mut is_typedef, mut is_extern) = (false, false, false);
    while let (mut parts, Some(end)) = names(&mut tokens, skeleton, &[",", ";"]) {
        let has = |words| parts.iter().any(|part| part.word.is_any(words));
        if !has_type && parts.first().is_some_and(|first| first.word.is_any(OTHER_STATEMENTS)) {
            break;
        }
        is_typedef |= has(&["typedef"]);
        is_extern |= has(&["extern"]);
        let is_record = parts.iter().any(|part| record_keyword(part.word.text).is_some());
        let has_bases = end.text == b":" && skeleton[end.start..].contains(&b'{');
        if is_record && (end.kind == Kind::Body || has_bases) {
            has_type = end.kind == Kind::Body || tokens.any(|token| token.kind == Kind::Body);
            continue;
        }
        // `names` drops a type such as `typeof(x)`, and a forward declaration has only a tag.
        has_type |= parts.first().is_some_and(|first| {
            skeleton[..first.name.start].trim_ascii_end().ends_with(b")") && !first.is_call()
        }) && parts.len() == 1;
        // The keywords of C++ are names in C, as in `struct class *class;`.
        let mut is_tag = false;
        let last = parts
            .last()
            .filter(|last| last.word.is_any(&["class", "template", "virtual"]))
            .map(|it| it.name.start);
        parts.retain(|part| {
            let is_name = std::mem::replace(&mut is_tag, part.word.text == b"struct");
            is_name || Some(part.name.start) == last || !part.word.is_any(QUALIFIERS)
        });
        if let Some(mut declared) = declarator(&parts, has_type, is_member, skeleton) {
            declared.is_declaration |= is_extern;
            found.push(if is_typedef {
                Found { kind: "type", is_declaration: false, ..declared }
            } else {
                declared
            });
        }
        has_type = true;
        if separator(&mut tokens, end, skeleton).is_none_or(|it| it.text == b";") {
            break;
        }
    }
    found
}

/// The comma or semicolon at `token`, or after the initializer that it opens.
fn separator<'a>(tokens: &mut Lexer<'a>, mut token: Token<'a>, text: &[u8]) -> Option<Token<'a>> {
    while !token.is_any(&[",", ";"]) {
        let opens_arguments = token.text == b"<"
            && is_word_byte(text[token.start - 1])
            && text.get(token.start + 1) != Some(&b'<');
        if opens_arguments || token.is_any(&["(", "["]) {
            closing(tokens, token)?;
        }
        token = tokens.next()?;
    }
    Some(token)
}

/// What one declarator names. Unless `has_type`, its first part is the type.
fn declarator(mut parts: &[Part], has_type: bool, is_member: bool, text: &[u8]) -> Option<Found> {
    if let Some(name) = parts.iter().find_map(|part| parenthesized_name(part, text)) {
        return Some(Found::new("variable", name, text));
    }
    let first_name = usize::from(!has_type);
    while let [rest @ .., last] = parts
        && rest.len() > first_name
        && is_attribute(last, rest, text)
    {
        parts = rest;
    }
    let is_constructor = |part: &Part| {
        let is_capitalized = part.word.text[0].is_ascii_uppercase() && !part.word.is_upper_case();
        is_member
            && (is_capitalized || text[part.name.start] == b'~' || part.word.text == b"operator")
    };
    let calls = || {
        parts.iter().enumerate().filter(|&(at, part)| {
            part.is_call() && (at >= first_name || (parts.len() == 1 && is_constructor(part)))
        })
    };
    if let Some((_, call)) =
        calls().find(|(_, part)| !part.is_macro_like()).or_else(|| calls().next_back())
    {
        return Some(Found { is_declaration: true, ..function(call.name.clone(), text) });
    }
    let name = parts.get(first_name..)?.last().filter(|part| !part.word.is_any(TYPES))?;
    // `.open = store_open`, between macros that stand for braces.
    (!text[..name.name.start].ends_with(b"."))
        .then(|| qualified("variable", name.name.clone(), text))
}

/// `open`, for `int (*open)(int)`.
fn parenthesized_name(part: &Part, text: &[u8]) -> Option<Range<usize>> {
    let group = part.groups.first()?;
    let inside = &text[group.start + 1..group.end];
    if part.groups.len() < 2 && !inside.trim_ascii_start().starts_with(b"*") {
        return None;
    }
    let name = Lexer::new(&text[..group.end], group.start + 1, Dialect::C)
        .take_while(|token| !token.is_any(&["(", "[", ","]))
        .filter(|token| token.kind == Kind::Word)
        .last()?;
    (part.word.text != b"operator").then(|| name.range())
}

/// Whether `last` is a macro that follows the name, as in `u8 flags __packed`, rather than the name itself.
fn is_attribute(last: &Part, before: &[Part], text: &[u8]) -> bool {
    let Some(previous) = before.last().filter(|_| last.is_macro_like()) else { return false };
    let gap = &text[previous.name.end..last.name.start];
    if previous.is_call() || gap.contains(&b']') {
        return !gap.trim_ascii_end().ends_with(b"*");
    }
    let is_type = previous.word.is_any(TYPES)
        || previous.word.text.ends_with(b"_t")
        || gap.iter().any(|byte| b"*&".contains(byte));
    let plain_words = before.iter().filter(|part| !part.is_macro_like()).count();
    let is_reserved = last.word.text.starts_with(b"__") && !last.is_call();
    !is_type
        && (is_reserved || (!previous.is_macro_like() && (plain_words > 1 || before.len() == 1)))
}
