//! The literals of JavaScript and TypeScript that only their place tells from operators, or that hold code.

use super::scanner::{Lexer, MAX_NESTING, byte_set};
use super::token::{is_word_byte, last_word};
use crate::role::Role;

const IN_TEMPLATE: [bool; 256] = byte_set(b"`\\$");
const IN_REGEX: [bool; 256] = byte_set(b"/\\[]\n");
const IN_JSX_TEXT: [bool; 256] = byte_set(b"<>{}");

impl Lexer<'_> {
    /// Moves past the template, regex or JSX element that `opener` starts, if it starts one.
    pub(super) fn skip_script_literal(&mut self, opener: u8) -> Option<()> {
        if opener != b'`' && (self.patience == 0 || !self.expects_operand(opener)) {
            return None;
        }
        let (start, depth, comments) = (self.at, self.depth, self.comments.clone());
        self.nesting += 1;
        self.marks.enter(start, if opener == b'<' { Role::Code } else { Role::String });
        let skipped = match opener {
            _ if self.nesting > MAX_NESTING => None,
            b'`' => self.skip_template(),
            b'/' => self.skip_regex(),
            _ => self.skip_element(),
        };
        self.nesting -= 1;
        if skipped.is_none() {
            if opener == b'`' {
                self.at = self.text.len();
                return Some(());
            }
            self.patience = self.patience.saturating_sub(self.at - start);
            (self.at, self.depth, self.comments) = (start, depth, comments);
        }
        self.marks.enter(self.at, Role::Code);
        skipped
    }

    fn expects_operand(&self, opener: u8) -> bool {
        const KEYWORDS: &[&[u8]] = &[
            b"await",
            b"case",
            b"default",
            b"delete",
            b"do",
            b"else",
            b"in",
            b"instanceof",
            b"of",
            b"return",
            b"throw",
            b"typeof",
            b"void",
            b"yield",
        ];
        let before = &self.text[self.start..self.code_end_before(self.at)];
        match before {
            [.., b'+', b'+'] | [.., b'-', b'-'] | [.., b']' | b'"' | b'\'' | b'`'] => false,
            [.., b'<'] => opener == b'/',
            // As in `if (ready) /}/.test(text)`. A division has the same spacing on both sides.
            [.., b')'] => {
                matches!(self.text[self.at - 1..], [b' ', b'/', b'!'..=b'<' | b'>'.., ..])
            }
            // TypeScript's `value!`.
            [.., operand, b'!'] if matches!(operand, b')' | b']') || is_word_byte(*operand) => {
                KEYWORDS.contains(&last_word(&before[..before.len() - 1]))
                    || self.text.get(self.at + 1) != Some(&b' ') && *operand == b')'
            }
            _ => match last_word(before) {
                [] => true,
                word => {
                    KEYWORDS.contains(&word) && !before[..before.len() - word.len()].ends_with(b".")
                }
            },
        }
    }

    fn skip_escape(&mut self) {
        self.at = self.text.len().min(self.at + 2);
    }

    fn skip_template(&mut self) -> Option<()> {
        self.at += 1;
        loop {
            match self.seek(&IN_TEMPLATE)? {
                b'\\' => self.skip_escape(),
                b'`' => {
                    self.at += 1;
                    return Some(());
                }
                _ => {
                    self.at += 1;
                    if self.text.get(self.at) == Some(&b'{') {
                        self.marks.enter(self.at, Role::Code);
                        self.skip_body()?;
                        self.marks.enter(self.at, Role::String);
                    }
                }
            }
        }
    }

    fn skip_regex(&mut self) -> Option<()> {
        let mut in_class = false;
        self.at += 1;
        loop {
            let byte = self.seek(&IN_REGEX)?;
            match byte {
                b'\n' => return None,
                b'\\' => self.skip_escape(),
                _ => self.at += 1,
            }
            match byte {
                b'/' if !in_class => return Some(()),
                b'[' | b']' => in_class = byte == b'[',
                _ => {}
            }
        }
    }

    /// Type parameters look like a tag, but what follows them soon breaks the rules of JSX.
    fn skip_element(&mut self) -> Option<()> {
        let mut open = 0_usize;
        loop {
            match self.seek(&IN_JSX_TEXT)? {
                b'{' => self.skip_body()?,
                b'<' => open = open.checked_add_signed(self.skip_tag()?)?,
                _ => return None,
            }
            if open == 0 {
                return Some(());
            }
        }
    }

    /// Returns how many elements the tag opens: 1, 0 or -1.
    fn skip_tag(&mut self) -> Option<isize> {
        let closes = self.text.get(self.at + 1) == Some(&b'/');
        self.at += 1 + usize::from(closes);
        let mut type_arguments = 0;
        loop {
            match *self.text.get(self.at)? {
                b'{' => self.skip_body()?,
                b'/' if self.skip_comment() => {}
                quote @ (b'"' | b'\'') => {
                    let end = self.end_of(&[quote], self.at + 1);
                    self.marks.span(self.at..end, Role::String);
                    self.at = end;
                }
                byte => {
                    self.at += 1;
                    match byte {
                        b'<' => type_arguments += 1,
                        b'>' if type_arguments > 0 => type_arguments -= 1,
                        b'>' if closes => return Some(-1),
                        b'>' => return Some(isize::from(self.text[self.at - 2] != b'/')),
                        b',' | b'(' | b';' | b'}' if type_arguments == 0 => return None,
                        _ => {}
                    }
                }
            }
        }
    }
}
