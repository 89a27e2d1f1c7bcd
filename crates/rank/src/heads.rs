//! Tells from the shape of its line whether an identifier is being defined, in any language.
//!
//! This is a guess that is cheap enough for every file. It parses nothing, and looks no further than the next brace.

use bstr::ByteSlice;

use crate::words::{identifier_around, is_in_identifier};

/// No head has more than this before its name, or twice as much between that and its body.
const REACH: usize = 160;
/// More words before a keyword make a sentence.
const MAX_MODIFIERS: usize = 4;

/// Whether the identifier that holds the byte at `at` is the name in a definition's head.
pub fn is_defined_at(text: &[u8], at: usize) -> bool {
    Line::around(text, at).is_some_and(|line| line.defines())
}

struct Line<'a> {
    /// What comes before the name and its owner, without the indent.
    lead: &'a [u8],
    name: &'a [u8],
    after: &'a [u8],
    /// Like `after`, with the next lines.
    beyond: &'a [u8],
    is_top_level: bool,
    /// As in `function Picker:find` or `void Store::open`.
    has_owner: bool,
}

impl Line<'_> {
    /// None where the name is in a comment, a string or an expression.
    fn around(text: &[u8], at: usize) -> Option<Line<'_>> {
        let name = identifier_around(text, at);
        let is_plain = |byte: &&u8| is_in_identifier(**byte) || b" \t*&<>[]:.?!#@()".contains(byte);
        let before = &text[name.start.saturating_sub(REACH)..name.start];
        let start = name.start - before.iter().rev().take_while(is_plain).count();
        if start > 0 && text[start - 1] != b'\n' {
            return None;
        }
        let beyond = &text[name.end..text.len().min(name.end + 2 * REACH)];
        let after = beyond.lines().next().unwrap_or_default().trim_ascii();
        let mut lead = text[start..name.start].trim_ascii_start();
        let is_comment = matches!(lead, [b'#' | b'*', ..]) && !lead.starts_with(b"#define");
        let has_owner = matches!(lead, [.., b'.' | b':']);
        if has_owner {
            lead = &lead[..lead.rfind_byteset(b" \t*&").map_or(0, |space| space + 1)];
        }
        let is_top_level = !text[start].is_ascii_whitespace();
        let line = Line { lead, name: &text[name], after, beyond, is_top_level, has_owner };
        (!is_comment && !after.starts_with(b".")).then_some(line)
    }

    fn tokens(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.lead.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
    }

    fn defines(&self) -> bool {
        let (after, count) = (self.after, self.tokens().count());
        let first = self.tokens().next().unwrap_or_default();
        let is_prose = count > MAX_MODIFIERS + 1 || after.ends_with(b".") || first == b"import";
        let declares_variable =
            after.first().is_some_and(|&it| is_in_identifier(it) || b"*;".contains(&it));
        match self.tokens().next_back().unwrap_or_default() {
            b"struct" | b"enum" | b"union" if declares_variable => false,
            b"class" | b"struct" | b"enum" | b"union" | b"trait" | b"interface" | b"protocol"
            | b"type" | b"typealias" | b"object" | b"record" | b"module" | b"defmodule"
            | b"defprotocol" | b"data" | b"newtype" | b"actor" | b"message" | b"contract" => {
                !is_prose && !after.starts_with(b",") && !after.starts_with(b"::")
            }
            b"def" | b"defp" | b"defmacro" | b"fn" | b"func" | b"fun" | b"function" | b"sub"
            | b"proc" | b"macro_rules!" | b"#define" | b"(defn" | b"(defun" | b"(define" => {
                !is_prose && !after.starts_with(b":")
            }
            b"const" | b"let" | b"var" | b"val" if self.is_top_level || count > 1 => true,
            // A method of Go follows its receiver.
            last if first == b"func" => last.ends_with(b")") && after.starts_with(b"("),
            _ => match after {
                [b'=', b'=', ..] => false,
                [b'=', ..] => count <= 1 && (self.is_top_level || after.starts_with(b"= function")),
                [b':', b':', b' ', ..] => self.is_top_level && count == 0,
                [b'(' | b'<', ..] => !is_statement(first) && self.is_function_without_keyword(),
                _ => false,
            },
        }
    }

    /// As in C, Java and the shell, and as JavaScript's methods.
    fn is_function_without_keyword(&self) -> bool {
        let &Line { lead, name, after, beyond, is_top_level, has_owner } = self;
        let (signature, end) = beyond.split_at(beyond.find_byteset(b";{").unwrap_or(beyond.len()));
        let is_prototype = end.starts_with(b";") && !signature.contains_str("=>");
        if lead.contains(&b'(') || lead.contains_str(": ") || is_prototype {
            return false;
        }
        match lead.first() {
            // C may have the type on the line before, and the brace on the line after.
            None if is_top_level
                && signature.ends_with(b"\n")
                && signature.trim_ascii_end().ends_with(b")") =>
            {
                end.starts_with(b"{")
            }
            None => {
                after.ends_with(b"{")
                    && !has_owner
                    && !is_statement(name)
                    && !after.contains_str("=>")
            }
            Some(_) if has_owner => is_top_level,
            Some(first) => {
                let goes_on = after.last().is_some_and(|last| b"{(),>;".contains(last));
                first.is_ascii_alphabetic() && after.contains(&b'(') && goes_on
            }
        }
    }
}

fn is_statement(word: &[u8]) -> bool {
    const WORDS: &str = "return if else elif for while switch match case catch new await yield throw raise \
        assert try with not and or go defer impl guard";
    WORDS.split(' ').any(|statement| statement.as_bytes() == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_heads_from_uses() {
        let defines = |line: &str| is_defined_at(line.as_bytes(), line.find("open").unwrap());
        for head in [
            "    def open(self):",
            "func (s *Store) open() error {",
            "static int open(const char *name)",
            "function Store:open(name)",
            "  open(name: string): File {",
            "export const open = () => 1",
            "void Store::open() {",
            "open :: Path -> IO ()",
            "pub struct open {",
            "open() {",
            "static int\r\nopen(int mode,\r\n     int flags)\r\n{",
        ] {
            assert!(defines(head), "{head}");
        }
        for usage in [
            "    return open(name)",
            "int open(const char *name,\n         int mode);",
            "  file = open(name)",
            "# def open(x)",
            "  struct open *file;",
            "  if (open(name)) {",
            "  store.open(name)",
            "// function open(name)",
        ] {
            assert!(!defines(usage), "{usage}");
        }
    }
}
