//! Reads the head of a C or C++ definition that macros keep the grammar from understanding, such as
//! `static int __init probe(void) __acquires(lock)`, `class EXPORT Store` or `SYSCALL_DEFINE1(close, ...)`.

use std::ops::Range;

use super::names::{function, qualified, record_keyword};
use super::parts::{Part, Parts};
use super::scopes::{CODE, ENUMERATORS, FILE, MEMBERS};
use crate::found::{Found, one_line};
use crate::language::rules::Head;

const STATEMENTS: &[&str] = &["catch", "for", "if", "switch", "while"];
const STORAGE: &[&str] = &["extern", "inline", "static"];

/// `None` where the head could mean more than one thing.
pub fn read(skeleton: &[u8]) -> Option<Head> {
    let Some(Parts { head, tail, has_bases }) = Parts::of(skeleton) else {
        return Some(Head::default());
    };
    if let Some(keyword) = head.iter().position(|part| part.word.text == b"namespace") {
        let definition =
            head.get(keyword + 1).map(|part| qualified("namespace", part.name.clone(), skeleton));
        return Some(Head { definition, body: Some(&FILE), misleads_grammar: false });
    }
    if head.last()?.word.text == b"extern" {
        return Some(Head { definition: None, body: Some(&FILE), misleads_grammar: false });
    }
    read_record(&head, &tail, has_bases, skeleton).or_else(|| read_function(&head, skeleton))
}

fn read_record(head: &[Part], tail: &[Part], has_bases: bool, skeleton: &[u8]) -> Option<Head> {
    let (keyword, kind) = head
        .iter()
        .enumerate()
        .find_map(|(at, part)| Some((at, record_keyword(part.word.text)?)))?;
    let mut words = &head[keyword + 1..];
    // `enum class Color`, or a macro with arguments before the name.
    if let [first, rest @ ..] = words
        && (record_keyword(first.word.text).is_some() || first.is_call())
    {
        words = rest;
    }
    if words.iter().any(Part::is_call) {
        return None;
    }
    let is_typedef = head[..keyword].iter().any(|part| part.word.text == b"typedef");
    // `struct stat st{}` is a variable. Nobody declares one with `class`, as in `class DllExport Store {}`.
    let may_be_variable = kind != "class" && !is_typedef && !has_bases;
    if may_be_variable && words.iter().filter(|part| !part.is_macro_like()).count() > 1 {
        return Some(Head { misleads_grammar: true, ..Head::default() });
    }
    let has_tag = words.iter().any(|part| !part.word.is_any(&["__packed"]));
    let names = if has_tag {
        words
    } else if is_typedef {
        tail
    } else {
        &[]
    };
    let names = || names.iter().filter(|part| !part.is_call());
    let name = names().rfind(|part| !part.is_macro_like()).or_else(|| names().next_back());
    Some(Head {
        definition: name.map(|part| qualified(kind, part.name.clone(), skeleton)),
        body: Some(if kind == "enum" { &ENUMERATORS } else { &MEMBERS }),
        misleads_grammar: words.len() > 1,
    })
}

fn read_function(head: &[Part], skeleton: &[u8]) -> Option<Head> {
    let calls = || head.iter().enumerate().filter(|(_, part)| part.is_call());
    let (at, call) = only(calls())
        .or_else(|| only(calls().filter(|(_, part)| !part.word.is_upper_case())))
        .or_else(|| only(calls().filter(|(_, part)| !part.is_macro_like())))
        .or_else(|| only(calls().filter(|&(at, _)| at > 0 && !head[at - 1].is_call())))?;
    let arguments = call.groups[0].start + 1..call.groups[0].end - 1;
    let is_fragment = matches!(skeleton[0], b',' | b':');
    if is_fragment
        || call.word.is_any(STATEMENTS)
        || skeleton[arguments.clone()].trim_ascii_start().starts_with(b"*")
    {
        return None;
    }
    let has_no_type = head[..at].iter().all(|part| part.word.is_any(STORAGE));
    let is_macro = has_no_type
        && call.name == call.word.range()
        && call.word.is_upper_case()
        && (call.word.text.contains(&b'_') || call.word.text == b"TEST");
    let definition = if is_macro {
        macro_made(call, arguments, skeleton)
    } else {
        let end = if call.groups.len() > 1 { call.groups[0].end } else { call.name.end };
        function(call.name.start..end, skeleton)
    };
    // With a stray semicolon, an emptied body looks like the value of a variable.
    let misleads_grammar = is_macro || skeleton.ends_with(b"{};");
    Some(Head { definition: Some(definition), body: Some(&CODE), misleads_grammar })
}

/// `TEST(Store, Opens)` or `SYSCALL_DEFINE1(close)`: of a longer list, all but the first are parameters.
/// The last argument that is kept is the name by which it is looked up.
fn macro_made(call: &Part, arguments: Range<usize>, skeleton: &[u8]) -> Found {
    let list: Vec<_> = skeleton[arguments.clone()].split(|&byte| byte == b',').collect();
    let kept = if list.len() > 2 { &list[..1] } else { &list };
    let end = arguments.start + kept.join(&b',').trim_ascii_end().len();
    let start = end - kept[kept.len() - 1].trim_ascii().len();
    let kept: Vec<_> = kept.iter().copied().map(one_line).collect();
    Found::new("function", start..end, skeleton).called(format!(
        "{}({})",
        one_line(call.word.text),
        kept.join(", ")
    ))
}

fn only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    candidates.next().filter(|_| candidates.next().is_none())
}
