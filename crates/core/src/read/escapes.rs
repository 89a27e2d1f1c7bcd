//! Files that store text escaped, such as a notebook, whose cells are JSON strings.
//!
//! Unescaping keeps each line where it is, so line numbers are the file's own.

use bstr::{ByteSlice, ByteVec};

use super::buffer::LARGE_FILE_BYTES;

/// Its pictures make a notebook large. Other files of that size are data.
const MAX_NOTEBOOK_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Escapes {
    Notebook,
    /// As in JSON and in Java's properties.
    Backslash,
}

impl Escapes {
    pub fn of(path: &[u8], size: u64) -> Option<Escapes> {
        match &path[path.rfind_byte(b'.')? + 1..] {
            b"ipynb" if size <= MAX_NOTEBOOK_BYTES => Some(Escapes::Notebook),
            b"json" | b"jsonc" | b"json5" | b"jsonl" | b"ndjson" | b"arb" | b"properties" => {
                (size < LARGE_FILE_BYTES).then_some(Escapes::Backslash)
            }
            _ => None,
        }
    }

    /// `text` with each line unescaped that `is_better` prefers so, given it first unescaped and then as it is.
    /// None if there is no such line.
    pub fn reveal(
        self,
        text: &[u8],
        mut is_better: impl FnMut(&[u8], &[u8]) -> bool,
    ) -> Option<Vec<u8>> {
        if self == Escapes::Backslash && text.find_byte(b'\\').is_none() {
            return None;
        }
        let (mut revealed, mut copied, mut start) = (Vec::new(), 0, 0);
        for whole in text.lines_with_terminator() {
            let line = whole.lines().next().unwrap_or_default();
            let plain = self.source_line(line).map(unescape).or_else(|| unescaped(line));
            if let Some(plain) = plain.filter(|plain| is_better(plain, line)) {
                revealed.extend_from_slice(&text[copied..start]);
                revealed.extend(plain);
                copied = start + line.len();
            }
            start += whole.len();
        }
        (copied > 0).then(|| [&revealed, &text[copied..]].concat())
    }

    /// The inside of a line that is one string, as each line of a cell is.
    fn source_line(self, line: &[u8]) -> Option<&[u8]> {
        let string = (self == Escapes::Notebook).then(|| line.trim_ascii())?;
        let string = string.strip_suffix(b",").unwrap_or(string);
        let inside = string.strip_prefix(b"\"")?.strip_suffix(b"\"")?;
        let mut from = 0;
        while let Some(at) = inside.get(from..)?.find_byteset(b"\"\\").map(|at| from + at) {
            match &inside[at..] {
                [b'"', ..] => return None,
                b"\\n" | b"\\r\\n" => return Some(&inside[..at]),
                _ => from = at + 2,
            }
        }
        Some(inside)
    }
}

/// None if that changes nothing.
pub fn unescaped(text: &[u8]) -> Option<Vec<u8>> {
    text.find_byte(b'\\').map(|_| unescape(text)).filter(|plain| plain.len() < text.len())
}

/// Escaped line breaks stay as they are.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    while let Some(at) = text.find_byte(b'\\') {
        plain.extend_from_slice(&text[..at]);
        let (character, length) = match &text[at + 1..] {
            [escaped @ (b'"' | b'\\' | b'/'), ..] => (char::from(*escaped), 2),
            [b't', ..] => ('\t', 2),
            _ => code_point(&text[at..]).unwrap_or(('\\', 1)),
        };
        plain.push_char(character);
        text = &text[at + length..];
    }
    plain.extend_from_slice(text);
    plain
}

/// The character that `\u00e9`, or a pair of such, stands for, and the length of that.
fn code_point(text: &[u8]) -> Option<(char, usize)> {
    let units = text.chunks_exact(6).map_while(|escape| {
        u16::from_str_radix(escape.strip_prefix(b"\\u")?.to_str().ok()?, 16).ok()
    });
    let character = char::decode_utf16(units).next()?.ok().filter(|it| !it.is_control())?;
    Some((character, 6 * character.len_utf16()))
}
