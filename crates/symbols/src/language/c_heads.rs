//! Reads the head of a C or C++ definition that macros keep the grammar from understanding, such as
//! `static int __init probe(void) __acquires(lock)`, `class EXPORT Store` or `SYSCALL_DEFINE1(close, ...)`.

use super::c::{CODE, MEMBERS, dotted, function};
use super::c_parts::{Part, Parts};
use super::definition::one_line;
use super::{Definition, Head, Scope};

/// Words that take parentheses and name no function.
const SPECIFIERS: &[&str] = &[
    "__attribute",
    "__attribute__",
    "__declspec",
    "__aligned",
    "__acquires",
    "__releases",
    "__must_hold",
    "__printf",
    "__section",
    "__typeof__",
    "alignas",
    "decltype",
    "explicit",
    "noexcept",
    "requires",
    "throw",
    "typeof",
];
const STATEMENTS: &[&str] = &["catch", "for", "if", "switch", "while"];
const STORAGE: &[&str] = &["extern", "inline", "static"];

/// `None` where the head could mean more than one thing.
pub fn read(skeleton: &[u8]) -> Option<Head> {
    let Some(Parts { mut head, mut tail, has_bases }) = Parts::of(skeleton) else {
        return Some(Head::default());
    };
    for parts in [&mut head, &mut tail] {
        parts.retain(|part| !part.word.is_any(SPECIFIERS) && !part.word.is_any(&["final"]));
    }
    if let Some(keyword) = head.iter().position(|part| part.word.text == b"namespace") {
        let name = head.get(keyword + 1).map(|part| dotted(&skeleton[part.name.clone()]));
        let definition = name.map(|name| Definition { kind: "namespace", name });
        return Some(Head { definition, body: Some(&Scope::PLAIN), misleads_grammar: false });
    }
    if head.last()?.word.text == b"extern" {
        return Some(Head { definition: None, body: Some(&Scope::PLAIN), misleads_grammar: false });
    }
    read_record(&head, &tail, has_bases, skeleton).or_else(|| read_function(&head, skeleton))
}

pub fn record_keyword(word: &[u8]) -> Option<&'static str> {
    ["struct", "class", "union", "enum"].into_iter().find(|keyword| keyword.as_bytes() == word)
}

fn read_record(head: &[Part], tail: &[Part], has_bases: bool, skeleton: &[u8]) -> Option<Head> {
    let (keyword, kind) = head
        .iter()
        .enumerate()
        .find_map(|(at, part)| Some((at, record_keyword(part.word.text)?)))?;
    let mut words = &head[keyword + 1..];
    // `enum class Color`, or a macro with arguments before the name.
    if let [first, rest @ ..] = words
        && (record_keyword(first.word.text).is_some() || is_call(first))
    {
        words = rest;
    }
    if words.iter().any(is_call) {
        return None;
    }
    let is_typedef = head[..keyword].iter().any(|part| part.word.text == b"typedef");
    // `struct stat st{}` is a variable. Nobody declares one with `class`, as in `class DllExport Store {}`.
    let may_be_variable = kind != "class" && !is_typedef && !has_bases;
    if may_be_variable && words.iter().filter(|part| !is_macro_like(part)).count() > 1 {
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
    let names = || names.iter().filter(|part| !is_call(part));
    let name = names().rfind(|part| !is_macro_like(part)).or_else(|| names().next_back());
    Some(Head {
        definition: name
            .map(|part| Definition { kind, name: dotted(&skeleton[part.name.clone()]) }),
        body: (kind != "enum").then_some(&MEMBERS),
        misleads_grammar: words.len() > 1,
    })
}

fn read_function(head: &[Part], skeleton: &[u8]) -> Option<Head> {
    let calls = || head.iter().enumerate().filter(|(_, part)| is_call(part));
    let (at, call) = only(calls())
        .or_else(|| only(calls().filter(|(_, part)| !part.word.is_upper_case())))
        .or_else(|| only(calls().filter(|(_, part)| !is_macro_like(part))))
        .or_else(|| only(calls().filter(|&(at, _)| at > 0 && !is_call(&head[at - 1]))))?;
    let arguments = &skeleton[call.groups[0].start + 1..call.groups[0].end - 1];
    let is_fragment = matches!(skeleton[0], b',' | b':');
    if is_fragment || call.word.is_any(STATEMENTS) || arguments.trim_ascii_start().starts_with(b"*")
    {
        return None;
    }
    let has_no_type = head[..at].iter().all(|part| part.word.is_any(STORAGE));
    let is_macro = has_no_type
        && call.name == call.word.range()
        && call.word.is_upper_case()
        && (call.word.text.contains(&b'_') || call.word.text == b"TEST");
    let definition = if is_macro {
        Definition { kind: "function", name: macro_name(call, arguments) }
    } else {
        let end = if call.groups.len() > 1 { call.groups[0].end } else { call.name.end };
        function(&skeleton[call.name.start..end])
    };
    // With a stray semicolon, an emptied body looks like the value of a variable.
    let misleads_grammar = is_macro || skeleton.ends_with(b"{};");
    Some(Head { definition: Some(definition), body: Some(&CODE), misleads_grammar })
}

/// `TEST(Store, Opens)` or `SYSCALL_DEFINE1(close)`: of a longer list, all but the first are parameters.
fn macro_name(call: &Part, arguments: &[u8]) -> String {
    let arguments: Vec<_> = arguments.split(|&byte| byte == b',').map(one_line).collect();
    let kept = if arguments.len() > 2 { &arguments[..1] } else { &arguments };
    format!("{}({})", one_line(call.word.text), kept.join(", "))
}

fn is_call(part: &Part) -> bool {
    !part.groups.is_empty()
}

fn is_macro_like(part: &Part) -> bool {
    part.word.is_upper_case() || part.word.text.starts_with(b"__")
}

fn only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    candidates.next().filter(|_| candidates.next().is_none())
}
