//! The C preprocessor. Every branch of an `#if` is read, unless reading them all would unbalance the braces.

use super::scanner::{Lexer, byte_set};
use super::token::{Directive, is_word_byte};

const IN_DIRECTIVE: [bool; 256] = byte_set(b"\n\"/");
const IN_SKIPPED_BRANCH: [bool; 256] = byte_set(b"#/\"{;");

impl Lexer<'_> {
    /// Moves past the directive that starts here, if one does, and past the branches that it rules out.
    pub(super) fn skip_directive(&mut self) -> Option<Directive> {
        let directive = self.skip_directive_line()?;
        match directive {
            Directive::If => self.conditionals.push(self.depth),
            Directive::Never => {
                let (ended_by, _) = self.skip_branch(Directive::Else);
                if ended_by == Some(Directive::Else) {
                    self.conditionals.push(self.depth);
                }
            }
            Directive::Else if self.conditionals.last() != Some(&self.depth) => {
                self.skip_branch(Directive::EndIf);
                self.conditionals.pop();
                return Some(Directive::EndIf);
            }
            Directive::EndIf => drop(self.conditionals.pop()),
            _ => {}
        }
        Some(directive)
    }

    /// From an `#else`, moves past its `#endif`, provided that no statement or body lies between.
    pub fn skip_fragment_branches(&mut self) -> bool {
        if self.patience == 0 {
            return false;
        }
        let (start, comments) = (self.at, self.comments.clone());
        let (_, has_statements) = self.skip_branch(Directive::EndIf);
        if has_statements {
            self.patience = self.patience.saturating_sub(self.at - start);
            (self.at, self.comments) = (start, comments);
        } else {
            self.conditionals.pop();
        }
        !has_statements
    }

    /// Moves past `until` or `#endif`. Returns which, and whether statements or bodies came before it.
    fn skip_branch(&mut self, until: Directive) -> (Option<Directive>, bool) {
        let mut open = 0;
        let mut has_statements = false;
        while let Some(byte) = self.seek(&IN_SKIPPED_BRANCH) {
            if self.skip_comment() || (byte == b'"' && self.skip_quoted(byte).is_some()) {
                continue;
            }
            match self.skip_directive_line() {
                Some(Directive::If | Directive::Never) => open += 1,
                Some(Directive::EndIf) if open > 0 => open -= 1,
                Some(found) if open == 0 && (found == until || found == Directive::EndIf) => {
                    return (Some(found), has_statements);
                }
                Some(_) => {}
                None => {
                    has_statements |= matches!(byte, b'{' | b';');
                    self.at += 1;
                }
            }
        }
        (None, has_statements)
    }

    fn skip_directive_line(&mut self) -> Option<Directive> {
        let start = self.at;
        if self.text[start] != b'#' {
            return None;
        }
        let before = self.text[..start].iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
        if before.is_some_and(|&byte| byte != b'\n') {
            return None;
        }
        while let Some(byte) = self.seek(&IN_DIRECTIVE) {
            match byte {
                b'\n' if !matches!(self.text[..self.at], [.., b'\\'] | [.., b'\\', b'\r']) => break,
                b'/' if self.skip_comment() => {}
                b'"' if self.text[self.at - 1] != b'\'' && self.skip_quoted(byte).is_some() => {}
                _ => self.at += 1,
            }
        }
        Some(classify(&self.text[start..self.at]))
    }
}

fn classify(line: &[u8]) -> Directive {
    let (name, rest) = first_word(&line[1..]);
    match (name, first_word(rest)) {
        (b"if", (b"0", rest)) if !rest.contains(&b'|') => Directive::Never,
        (b"if" | b"ifdef" | b"ifndef", _) => Directive::If,
        (b"else" | b"elif" | b"elifdef" | b"elifndef", _) => Directive::Else,
        (b"endif", _) => Directive::EndIf,
        (b"define", (_, rest @ [b'(', ..])) => {
            Directive::Macro { head_length: line.len() - rest.len() }
        }
        _ => Directive::Other,
    }
}

fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    text.split_at(text.iter().take_while(|&&byte| is_word_byte(byte)).count())
}
