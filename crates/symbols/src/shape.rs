//! Rules out, from its line alone, that a word is being defined. Most occurrences of a name are uses, and this
//! spares their files the lexer and the parser.
//!
//! It may pass a use, but must never hold back a definition. `bench:symbols` checks that on real code.

use std::ops::Range;

use memchr::{memchr, memrchr};

use crate::language::Language;

/// How far to look each way. It keeps the cost of a word constant on a minified line.
const REACH: usize = 240;

pub fn may_define(
    language: &Language,
    text: &[u8],
    word: Range<usize>,
    line: &mut Vec<u8>,
) -> bool {
    let before = &text[word.start.saturating_sub(REACH)..word.start];
    let after = &text[word.end..text.len().min(word.end + REACH)];
    // Trimming takes in the line above when the word opens its own: a type may stand there.
    let start = memrchr(b'\n', before.trim_ascii_end()).map_or(0, |line_feed| line_feed + 1);
    line.clear();
    for part in [
        &before[start..],
        b"\0",
        &text[word],
        b"\0",
        after[..memchr(b'\n', after).unwrap_or(after.len())].trim_ascii_end(),
    ] {
        line.extend_from_slice(part);
    }
    language.like_definition.is_match(line)
        && !language.unlike_definition.is_some_and(|it| it.is_match(line))
}
