//! Comments, strings and characters.

use memchr::{memchr3, memmem};

use super::scanner::{Dialect, Lexer};
use super::token::last_word;
use crate::lines::line_end;
use crate::role::Role;

/// The end of a string with backslash escapes whose contents start at `at`, else where it was given up.
pub fn quoted_end(
    text: &[u8],
    mut at: usize,
    quote: &[u8],
    multiline: bool,
) -> Result<usize, usize> {
    while let Some(distance) = text.get(at..).and_then(|rest| memchr3(quote[0], b'\\', b'\n', rest))
    {
        at += distance;
        at += match &text[at..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', ..] => 2,
            [b'\n', ..] if !multiline => return Err(at),
            rest if rest.starts_with(quote) => return Ok(at + quote.len()),
            _ => 1,
        };
    }
    Err(text.len())
}

impl Lexer<'_> {
    /// Moves past the comment that starts here, if one does. A line comment leaves its line break.
    pub(super) fn skip_comment(&mut self) -> bool {
        let start = self.at;
        self.at = match self.text[start..] {
            [b'/', b'/', ..] => line_end(self.text, start),
            [b'#', b'!', b'/' | b' ', ..] if start == 0 => line_end(self.text, start),
            [b'/', b'*', ..] if self.dialect == Dialect::Rust => self.nested_comment_end(),
            [b'/', b'*', ..] => self.end_of(b"*/", start + 2),
            _ => return false,
        };
        self.comments = self.code_end_before(start)..self.at;
        self.marks.span(start..self.at, Role::Comment);
        true
    }

    /// Where the code before `offset` ends, comments and white space aside.
    pub(super) fn code_end_before(&self, offset: usize) -> usize {
        match self.text[self.comments.end..offset].trim_ascii_end().len() {
            0 => self.comments.start,
            length => self.comments.end + length,
        }
    }

    fn nested_comment_end(&self) -> usize {
        let (mut at, mut open) = (self.at + 2, 1);
        while open > 0 {
            (at, open) = match self.text[at..] {
                [b'/', b'*', ..] => (at + 2, open + 1),
                [b'*', b'/', ..] => (at + 2, open - 1),
                [_, ..] => (at + 1, open),
                [] => break,
            };
        }
        at
    }

    /// Just past the next `closer`, else the end of the text.
    pub(super) fn end_of(&self, closer: &[u8], from: usize) -> usize {
        memmem::find(&self.text[from..], closer)
            .map_or(self.text.len(), |distance| from + distance + closer.len())
    }

    /// Moves past the literal that this quote opens, if it opens one.
    pub(super) fn skip_quoted(&mut self, quote: u8) -> Option<()> {
        let start = self.at;
        self.at = self.literal_end(quote)?;
        self.marks.span(start..self.at, Role::String);
        Some(())
    }

    fn literal_end(&self, quote: u8) -> Option<usize> {
        let (before, after) = (&self.text[..self.at], &self.text[self.at + 1..]);
        if let Some(closer) = raw_string_closer(self.dialect, before, quote, after) {
            return Some(self.end_of(&closer, self.at + 1));
        }
        let (quote, multiline): (&[u8], _) = match (self.dialect, quote) {
            (Dialect::C, b'\'') if last_word(before).first().is_some_and(u8::is_ascii_digit) => {
                return None;
            }
            (Dialect::Rust, b'\'') if is_lifetime(after) => return None,
            (Dialect::Rust, b'"') => (b"\"", true),
            (Dialect::Java, b'"') if after.starts_with(b"\"\"") => (b"\"\"\"", true),
            _ => (&[quote], false),
        };
        let end = quoted_end(self.text, self.at + quote.len(), quote, multiline);
        Some(end.unwrap_or_else(|given_up| given_up))
    }
}

/// What ends the raw string that this quote opens, if it opens one.
fn raw_string_closer(dialect: Dialect, before: &[u8], quote: u8, after: &[u8]) -> Option<Vec<u8>> {
    match (dialect, quote) {
        (Dialect::Go, b'`') => Some(vec![quote]),
        (Dialect::Rust, b'"') => {
            let hashes = before.iter().rev().take_while(|&&byte| byte == b'#').count();
            let (before, hashes) = before.split_at(before.len() - hashes);
            matches!(last_word(before), b"r" | b"br" | b"cr").then(|| [b"\"", hashes].concat())
        }
        (Dialect::C, b'"')
            if matches!(last_word(before), b"R" | b"LR" | b"uR" | b"UR" | b"u8R") =>
        {
            let tag_length = after.iter().take(17).position(|&byte| byte == b'(')?;
            Some([b")", &after[..tag_length], b"\""].concat())
        }
        _ => None,
    }
}

/// A character literal holds an escape or one character, and then its closing quote.
fn is_lifetime(after_quote: &[u8]) -> bool {
    after_quote.first().is_some_and(|&first| {
        let width = first.leading_ones().max(1) as usize;
        first != b'\\' && after_quote.get(width) != Some(&b'\'')
    })
}
