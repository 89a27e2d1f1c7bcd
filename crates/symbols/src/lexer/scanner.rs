//! The lexer's state and its main loop. A whole body is one token, and is crossed by looking only at the few
//! bytes that can open or hide a brace.

use std::ops::Range;

use super::token::{Kind, Token, is_word_byte};
use crate::role::Marks;

/// Literals that hold code can stand inside one another, and each takes stack.
pub const MAX_NESTING: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// C++ too.
    C,
    Go,
    Java,
    Rust,
    Script {
        jsx: bool,
    },
}

const SIGNIFICANT: [bool; 256] = byte_set(b"{}\"'`/#<");

pub const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        set[*byte as usize] = true;
        bytes = rest;
    }
    set
}

pub struct Lexer<'a> {
    pub dialect: Dialect,
    pub(super) text: &'a [u8],
    pub(super) start: usize,
    pub(super) at: usize,
    /// Open braces.
    pub(super) depth: usize,
    /// The depth at each open `#if`.
    pub(super) conditionals: Vec<usize>,
    /// The latest run of comments, which a look back at the code steps over.
    pub(super) comments: Range<usize>,
    /// Templates and JSX inside one another.
    pub(super) nesting: usize,
    /// Bytes that may still be read in vain, on what turns out to be no regex and no JSX.
    pub(super) patience: usize,
    pub marks: Marks,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], start: usize, dialect: Dialect) -> Self {
        Self {
            dialect,
            text,
            start,
            at: start,
            depth: 0,
            conditionals: Vec::new(),
            comments: start..start,
            nesting: 0,
            patience: 2 * (text.len() - start) + (64 << 10),
            marks: Marks::ignored(),
        }
    }

    /// Where the last token ended.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// The first byte after the last token that is not white space.
    pub fn next_byte(&self) -> Option<u8> {
        self.text[self.at..].trim_ascii_start().first().copied()
    }

    /// Moves to the next byte of the set, and returns it.
    pub(super) fn seek(&mut self, set: &[bool; 256]) -> Option<u8> {
        let rest = &self.text[self.at..];
        self.at += rest.iter().position(|&byte| set[usize::from(byte)]).unwrap_or(rest.len());
        self.text.get(self.at).copied()
    }

    fn skip_word(&mut self) {
        self.at += self.text[self.at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
    }

    /// From an opening brace, moves past the one that closes it.
    pub(super) fn skip_body(&mut self) -> Option<()> {
        let outside = self.depth;
        loop {
            match self.seek(&SIGNIFICANT)? {
                b'{' => self.depth += 1,
                b'}' => self.depth -= 1,
                byte if self.skip_comment() || self.skip_opaque(byte).is_some() => continue,
                _ => {}
            }
            self.at += 1;
            if self.depth == outside {
                return Some(());
            }
        }
    }

    /// Moves past the literal or the directive that starts here, if one does.
    fn skip_opaque(&mut self, byte: u8) -> Option<Kind> {
        match (byte, self.dialect) {
            (b'#', Dialect::C) => return self.skip_directive().map(Kind::Directive),
            (b'"' | b'\'', _) | (b'`', Dialect::Go) => self.skip_quoted(byte),
            (b'`' | b'/', Dialect::Script { .. }) | (b'<', Dialect::Script { jsx: true }) => {
                self.skip_script_literal(byte)
            }
            _ => None,
        }
        .map(|()| Kind::Literal)
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut breaks_before = 0;
        let byte = loop {
            match *self.text.get(self.at)? {
                b'\n' => breaks_before += 1,
                b' ' | b'\t' | b'\r' | b'\x0c' => {}
                b'/' | b'#' if self.skip_comment() => continue,
                byte => break byte,
            }
            self.at += 1;
        };
        let start = self.at;
        let kind = if is_word_byte(byte) {
            self.skip_word();
            Kind::Word
        } else if byte == b'{' {
            self.skip_body().map_or(Kind::Unclosed, |()| Kind::Body)
        } else {
            self.skip_opaque(byte).unwrap_or_else(|| {
                self.at += 1;
                Kind::Punctuation
            })
        };
        Some(Token { kind, start, text: &self.text[start..self.at], breaks_before })
    }
}
