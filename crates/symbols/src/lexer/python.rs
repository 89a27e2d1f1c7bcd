//! The strings and comments of Python. The fields of an f-string hold code, which may use the same quotes.
//!
//! As with `quoted_end`, `Ok` is the end, and `Err` is where the string was given up.

use super::literals::quoted_end;
use super::scanner::MAX_NESTING;
use super::token::last_word;
use crate::lines::line_end;
use crate::role::{Marks, Role};

const FORMAT_PREFIXES: &[&[u8]] = &[b"f", b"fr", b"rf", b"t", b"tr", b"rt"];

/// Marks every string and comment.
pub fn mark(text: &[u8], marks: &mut Marks) {
    let mut at = 0;
    while let Some(distance) = memchr::memchr3(b'#', b'"', b'\'', &text[at..]) {
        let start = at + distance;
        if text[start] == b'#' {
            at = line_end(text, start);
            marks.span(start..at, Role::Comment);
        } else {
            at = string_end(text, start, 0, marks).unwrap_or_else(|given_up| given_up);
        }
    }
}

/// The end of the string whose first quote is at `start`, inside `nesting` fields.
pub fn string_end(
    text: &[u8],
    start: usize,
    nesting: usize,
    marks: &mut Marks,
) -> Result<usize, usize> {
    marks.enter(start, Role::String);
    let end = contents_end(text, start, nesting, marks);
    marks.enter(end.unwrap_or_else(|given_up| given_up), Role::Code);
    end
}

fn contents_end(
    text: &[u8],
    start: usize,
    nesting: usize,
    marks: &mut Marks,
) -> Result<usize, usize> {
    let is_long = text[start..].starts_with(&[text[start]; 3]);
    let quote = &text[start..][..if is_long { 3 } else { 1 }];
    let mut at = start + quote.len();
    let prefix = last_word(&text[..start]);
    if !FORMAT_PREFIXES.iter().any(|it| it.eq_ignore_ascii_case(prefix)) {
        return quoted_end(text, at, quote, is_long);
    }
    loop {
        at = match &text[at..] {
            [] => return Err(at),
            [b'\n', ..] if !is_long => return Err(at),
            [b'\\', b'\r', b'\n', ..] => at + 3,
            [b'\\', b'{', ..] => at + 1,
            [b'\\', _, ..] | [b'{', b'{', ..] => at + 2,
            [b'{', ..] => {
                marks.enter(at, Role::Code);
                let end = field_end(text, at + 1, nesting + 1, marks)?;
                marks.enter(end, Role::String);
                end
            }
            rest if rest.starts_with(quote) => return Ok(at + quote.len()),
            _ => at + 1,
        };
    }
}

fn field_end(
    text: &[u8],
    mut at: usize,
    nesting: usize,
    marks: &mut Marks,
) -> Result<usize, usize> {
    if nesting > MAX_NESTING {
        return Err(text.len());
    }
    let mut brackets = 0_usize;
    // Quotes and `#` are plain text in a format, as in `{count:'>#8x}`.
    let mut in_format = false;
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'}' if brackets == 0 => return Ok(at),
            b'{' if in_format => at = field_end(text, at, nesting + 1, marks)?,
            _ if in_format => {}
            b':' if brackets == 0 => in_format = true,
            b'(' | b'[' | b'{' => brackets += 1,
            b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
            b'"' | b'\'' => at = string_end(text, at - 1, nesting, marks)?,
            b'#' => at = line_end(text, at),
            _ => {}
        }
    }
    Err(at)
}
