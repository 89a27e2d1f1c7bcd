//! A literal pattern, in each spelling that counts as the same text: LF or CRLF, composed or decomposed.
//!
//! It knows nothing of how a literal is found.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

/// One spelling of a pattern. The break between two of its lines is LF or CRLF.
pub struct Literal {
    pub lines: Vec<Box<[u8]>>,
    /// The number of its pattern, from 0.
    pub pattern: usize,
}

impl Literal {
    /// A pattern that is not UTF-8 is taken to be in the files' `encoding`.
    pub fn forms_of(patterns: &[Vec<u8>], encoding: Option<&'static Encoding>) -> Vec<Literal> {
        let mut literals = Vec::new();
        for (number, pattern) in patterns.iter().enumerate() {
            let decoded = encoding
                .filter(|_| !pattern.is_utf8())
                .map(|it| it.decode_without_bom_handling(pattern).0);
            for form in normal_forms(decoded.as_ref().map_or(pattern, |text| text.as_bytes())) {
                literals.push(Literal {
                    pattern: number,
                    lines: form.replace("\r\n", "\n").split_str("\n").map(Box::from).collect(),
                });
            }
        }
        literals
    }

    pub fn has_uppercase(&self) -> bool {
        self.lines.iter().any(|line| line.chars().any(char::is_uppercase))
    }

    pub fn is_ascii(&self) -> bool {
        self.lines.iter().all(|line| line.is_ascii())
    }

    pub fn length(&self) -> usize {
        self.lines.iter().map(|line| line.len() + 1).sum::<usize>() - 1
    }

    /// The number of its longest line, which is the one that is searched for.
    pub fn anchor(&self) -> usize {
        (0..self.lines.len()).rev().max_by_key(|&line| self.lines[line].len()).unwrap_or(0)
    }

    /// The match in which its line number `anchor` starts at `at`.
    pub fn around(&self, text: &[u8], anchor: usize, at: usize) -> Option<Range<usize>> {
        let mut after = &text[at + self.lines[anchor].len()..];
        for line in &self.lines[anchor + 1..] {
            after = after
                .strip_prefix(b"\r")
                .unwrap_or(after)
                .strip_prefix(b"\n")?
                .strip_prefix(&**line)?;
        }
        let mut before = &text[..at];
        for line in self.lines[..anchor].iter().rev() {
            before = before.strip_suffix(b"\n")?;
            before = before.strip_suffix(b"\r").unwrap_or(before).strip_suffix(&**line)?;
        }
        Some(before.len()..text.len() - after.len())
    }
}

/// The text as it is, composed and decomposed, without repeats.
pub fn normal_forms(text: &[u8]) -> Vec<Cow<'_, [u8]>> {
    let mut forms = vec![Cow::from(text)];
    if let Some(text) = str::from_utf8(text).ok().filter(|text| !text.is_ascii()) {
        for form in [text.nfc().collect::<String>(), text.nfd().collect()] {
            if !forms.iter().any(|other| **other == *form.as_bytes()) {
                forms.push(form.into_bytes().into());
            }
        }
    }
    forms
}
