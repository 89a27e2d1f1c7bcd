//! What the lexer yields, and what a word is made of.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Directive {
    If,
    /// `#if 0`, whose text need not be code.
    Never,
    /// `#elif` too.
    Else,
    EndIf,
    /// A `#define` with parameters. Its head ends where they start.
    Macro {
        head_length: usize,
    },
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    /// A string, a character, a regex, a template or a JSX element.
    Literal,
    /// One byte.
    Punctuation,
    /// A pair of braces and all between them.
    Body,
    /// An opening brace and the rest of the text.
    Unclosed,
    Directive(Directive),
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a [u8],
    /// Line breaks since the token before, those inside comments aside.
    pub breaks_before: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.as_bytes() == self.text)
    }

    /// Whether it is spelled as macros are.
    pub fn is_upper_case(&self) -> bool {
        self.kind == Kind::Word && !self.text.iter().any(u8::is_ascii_lowercase)
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The word with which `text` ends, which may be empty.
pub fn last_word(text: &[u8]) -> &[u8] {
    // Longer than any keyword or number, and short enough to keep lexing linear.
    const MAX_BYTES: usize = 80;
    let length = text.iter().rev().take(MAX_BYTES).take_while(|&&byte| is_word_byte(byte)).count();
    &text[text.len() - length..]
}
