//! The text that introduces a definition: its signature and the comment above it. Both are cut by rules that hold
//! for every language, from the ranges alone.

use memchr::memmem;

use crate::found::{Found, one_line};
use crate::lines::{line_end, line_start};

const MAX_SIGNATURE_BYTES: usize = 240;
/// How far to look for the end of a signature, whose lines may be deeply indented.
const REACH: usize = 8 * MAX_SIGNATURE_BYTES;

/// On one line, without attributes, comments or the body.
pub fn signature(found: &Found, text: &[u8], line_comment: &str) -> String {
    let Found { range, name_range: name, .. } = found;
    let mut start = range.start.min(name.start).max(name.start.saturating_sub(MAX_SIGNATURE_BYTES));
    if start > range.start || matches!(text[start..], [b'@' | b'[', ..] | [b'#', b'[', ..]) {
        start += line_start(&text[start..], name.start - start);
    }
    let rest = &text[name.end..range.end.clamp(name.end, name.end + REACH)];
    let tail = match found.kind {
        "heading" => Vec::new(),
        // The closing quote, and a parenthesis in place of the function.
        "test" => [
            &rest[..rest.len().min(1)],
            if text[start..name.start].contains(&b'(') { b")" } else { b"" },
        ]
        .concat(),
        _ => rest_of_head(rest, line_comment),
    };
    let mut signature = one_line(&[&text[start..name.end], &tail].concat())
        .replace("( ", "(")
        .replace(", )", ")")
        .replace(" )", ")");
    signature.truncate(signature.trim_end_matches([' ', ':', ';', ',', '\\']).len());
    if signature.len() > MAX_SIGNATURE_BYTES {
        signature.truncate(signature.floor_char_boundary(MAX_SIGNATURE_BYTES));
        signature.push('…');
    }
    signature
}

/// What follows the name, up to the body or the end of the line on which the parameters close.
fn rest_of_head(rest: &[u8], line_comment: &str) -> Vec<u8> {
    let mut head = Vec::new();
    let (mut at, mut brackets, mut braces) = (0, 0_usize, 0_usize);
    let (mut is_value, mut is_quoted) = (false, false);
    while let Some(&byte) = rest.get(at) {
        let follows_space = at > 0 && rest[at - 1].is_ascii_whitespace();
        if follows_space && !is_quoted && rest[at..].starts_with(line_comment.as_bytes()) {
            at = line_end(rest, at);
            continue;
        }
        match byte {
            b'\n' if is_value || brackets + braces == 0 => break,
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'(' | b'[' => brackets += 1,
            b')' | b']' => brackets = brackets.saturating_sub(1),
            b'=' if brackets + braces == 0 => {
                is_value = !rest[at + 1..].trim_ascii_start().starts_with(b"(")
                    && !rest[at + 1..].starts_with(b" async")
            }
            b'{' if brackets + braces == 0 && opens_body(&head, is_value) => break,
            b'{' => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            _ => {}
        }
        head.push(byte);
        at += 1;
    }
    head
}

/// Other braces belong to a type or a value, as in `Promise<{ id: string }>` or Go's `interface{}`.
fn opens_body(head: &[u8], is_value: bool) -> bool {
    let code = head.trim_ascii_end();
    code.ends_with(b"=>")
        || code.ends_with(b")")
        || !(is_value
            || head.ends_with(b"interface")
            || head.ends_with(b"struct")
            || matches!(code.last(), Some(b'<' | b':' | b'|' | b'&' | b',')))
}

/// Where the comment starts that ends on the line above `start` and has its lines to itself. Else `start`.
pub fn doc_start(text: &[u8], mut start: usize, line_comment: &str) -> usize {
    while let Some(indent) = indentation(text, start).filter(|&line| line > 0) {
        let line = line_start(text, indent - 1);
        let above = text[line..indent].trim_ascii();
        let opening = if above.starts_with(line_comment.as_bytes())
            && !above.starts_with(b"#!")
            && !above.starts_with(b"//!")
        {
            memmem::find(&text[line..], above).map(|distance| line + distance)
        } else if line_comment == "//" && above.ends_with(b"*/") {
            memmem::rfind(&text[..indent], b"/*").and_then(|last| block_opening(text, last))
        } else {
            None
        };
        let Some(opening) = opening else { break };
        start = opening;
    }
    start
}

/// The `/*` that opens its line, at or before the last one: a comment may quote a glob such as `src/*`.
fn block_opening(text: &[u8], mut last: usize) -> Option<usize> {
    while indentation(text, last).is_none() {
        if text[last - 1].is_ascii_whitespace() || text[last - 1] == b';' {
            return None;
        }
        let earlier = memmem::rfind(&text[..last], b"/*")?;
        last = Some(earlier).filter(|_| {
            !text[earlier..last]
                .split(|&byte| byte == b'\n')
                .any(|line| line.trim_ascii_end().ends_with(b"*/"))
        })?;
    }
    Some(last)
}

/// The start of the line, if only blanks lie between it and `offset`.
fn indentation(text: &[u8], offset: usize) -> Option<usize> {
    let line = offset
        - text[..offset].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    (line == 0 || text[line - 1] == b'\n').then_some(line)
}
