//! Where the words of a file start and end.

use std::ops::Range;

use crate::format::Format;

/// The longest word that is followed to its end. It keeps the cost of a match constant.
const MAX_WORD_BYTES: usize = 512;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    text: &'a [u8],
    name_bytes: &'static [u8],
}

impl<'a> Words<'a> {
    /// `text` may be a part of the file.
    pub fn new(file_name: &[u8], text: &'a [u8]) -> Self {
        let language = Format::of(file_name, b"").and_then(Format::language);
        Self { text, name_bytes: language.map_or(b"", |it| it.name_bytes) }
    }

    /// Whether the range neither starts nor ends in the middle of a word.
    pub fn is_whole(&self, range: &Range<usize>) -> bool {
        !self.joins(range.start) && !self.joins(range.end)
    }

    /// The words that the range touches, whole.
    pub fn touched_by(self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut at = (0..=range.start)
            .rev()
            .take(MAX_WORD_BYTES)
            .find(|&at| !self.joins(at))
            .unwrap_or(range.end);
        std::iter::from_fn(move || {
            let start = (at..range.end).find(|&at| self.is_in_word(self.text[at]))?;
            at = (start + 1..).take(MAX_WORD_BYTES).find(|&at| !self.joins(at))?;
            Some(start..at)
        })
    }

    fn is_in_word(&self, byte: u8) -> bool {
        byte.is_ascii_alphanumeric()
            || matches!(byte, b'_' | 0x80..)
            || self.name_bytes.contains(&byte)
    }

    /// Whether the bytes on either side of `at` belong to one word.
    fn joins(&self, at: usize) -> bool {
        match at.checked_sub(1).and_then(|before| self.text.get(before..=at)) {
            Some(&[before, after]) if self.is_in_word(before) && self.is_in_word(after) => {
                before.is_ascii() == after.is_ascii()
                    || self.is_beside_cased_letter(at, after.is_ascii())
            }
            _ => false,
        }
    }

    /// Where ASCII meets other text: `é` goes on with a word, but a curly quote does not, nor does a script that is
    /// written without spaces.
    fn is_beside_cased_letter(&self, at: usize, looks_back: bool) -> bool {
        let side =
            if looks_back { at.saturating_sub(4)..at } else { at..self.text.len().min(at + 4) };
        let copy = self.text[side].to_vec();
        let side = String::from_utf8_lossy(&copy);
        let character = if looks_back { side.chars().next_back() } else { side.chars().next() };
        character.is_some_and(|it| it.is_lowercase() || it.is_uppercase())
    }
}
