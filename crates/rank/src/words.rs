//! Cuts text into words: the runs of ASCII letters or of digits, split where an identifier's case changes.
//!
//! Queries, paths and files are all cut here, so they agree on what a word is. It knows nothing of queries.

use std::ops::Range;

use bstr::ByteSlice;
use wide::u8x16;

const CHUNK: usize = 64;

/// The offsets at which words start, found 64 bytes at a time.
#[inline(always)]
pub fn for_each_start(text: &[u8], mut visit: impl FnMut(usize)) {
    let (chunks, rest) = text.as_chunks::<CHUNK>();
    let mut last = [0; CHUNK];
    last[..rest.len()].copy_from_slice(rest);
    let mut before = [0; 3];
    for (number, chunk) in chunks.iter().chain([&last]).enumerate() {
        let offset = number * CHUNK;
        let now = [within(chunk, b'a', b'z'), within(chunk, b'A', b'Z'), within(chunk, b'0', b'9')];
        let [lower, upper, digit] = now;
        let [after_lower, after_upper, after_digit] =
            std::array::from_fn(|class| now[class] << 1 | before[class] >> 63);
        let is_next_lower = text.get(offset + CHUNK).is_some_and(u8::is_ascii_lowercase);
        let before_lower = lower >> 1 | u64::from(is_next_lower) << 63;
        let mut starts = lower & !(after_lower | after_upper)
            | upper & (!after_upper | before_lower)
            | digit & !after_digit;
        while starts != 0 {
            visit(offset + starts.trailing_zeros() as usize);
            starts &= starts - 1;
        }
        before = now;
    }
}

/// One bit for each byte in `first..=last`.
#[inline(always)]
fn within(chunk: &[u8; CHUNK], first: u8, last: u8) -> u64 {
    chunk.as_chunks::<16>().0.iter().enumerate().fold(0, |bits, (number, bytes)| {
        let offsets = u8x16::from_array(*bytes) - u8x16::splat(first);
        let inside = offsets.min(u8x16::splat(last - first)).simd_eq(offsets);
        bits | u64::from(inside.to_bitmask()) << (number * 16)
    })
}

/// The end of the word that starts at `start`.
#[inline]
pub fn end_of(text: &[u8], start: usize) -> usize {
    let run = |is_in: fn(&u8) -> bool| {
        start + 1 + text[start + 1..].iter().take_while(|byte| is_in(byte)).count()
    };
    if text[start].is_ascii_digit() {
        return run(u8::is_ascii_digit);
    }
    if text[start].is_ascii_lowercase() || text.get(start + 1).is_some_and(u8::is_ascii_lowercase) {
        return run(u8::is_ascii_lowercase);
    }
    // The last capital of `HTTPServer` starts the next word.
    let end = run(u8::is_ascii_uppercase);
    end - usize::from(text.get(end).is_some_and(u8::is_ascii_lowercase))
}

pub fn split(text: &[u8]) -> Vec<Range<usize>> {
    let mut words = Vec::new();
    for_each_start(text, |start| words.push(start..end_of(text, start)));
    words
}

#[inline]
pub fn is_in_identifier(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The identifier that holds the byte at `at`.
pub fn identifier_around(text: &[u8], at: usize) -> Range<usize> {
    const LONGEST: usize = 128;
    let is_in = |byte: &&u8| is_in_identifier(**byte);
    let start = at - text[..at].iter().rev().take(LONGEST).take_while(is_in).count();
    start..at + text[at..].iter().take(LONGEST).take_while(is_in).count()
}

/// What is left of an identifier in every casing: its letters and digits, in lower case.
pub fn fold(identifier: &[u8]) -> impl Iterator<Item = u8> {
    identifier.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase)
}

/// Where a path has its file's name, without the extension.
pub fn stem_of(path: &[u8]) -> Range<usize> {
    let start = path.rfind_byte(b'/').map_or(0, |slash| slash + 1);
    let dot = path[start..].rfind_byte(b'.').filter(|&dot| dot > 0);
    start..dot.map_or(path.len(), |dot| start + dot)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_every_casing_wherever_a_chunk_ends() {
        for padding in 0..2 * CHUNK {
            let text = " ".repeat(padding) + "parseHTTPServer2 MAX_SIZE kebab-case aB";
            let words: Vec<_> = split(text.as_bytes()).into_iter().map(|at| &text[at]).collect();
            assert_eq!(
                words,
                ["parse", "HTTP", "Server", "2", "MAX", "SIZE", "kebab", "case", "a", "B"]
            );
        }
    }
}
