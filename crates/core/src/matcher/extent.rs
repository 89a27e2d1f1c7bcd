//! How much of its surroundings a match must take up.
//!
//! Invariant: a regex that is wrapped and a literal that is admitted agree.

use regex_automata::util::look::{self, LookMatcher};
use regex_syntax::hir::{Hir, Look};
use regex_syntax::is_word_byte;

use crate::base::request::SearchRequest;

#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Any,
    Word,
    Line,
}

impl Extent {
    pub fn of(request: &SearchRequest) -> Extent {
        match request {
            SearchRequest { whole_line: true, .. } => Extent::Line,
            SearchRequest { word: true, .. } => Extent::Word,
            _ => Extent::Any,
        }
    }

    pub fn wrap(self, syntax: Hir) -> Hir {
        let (start, end) = match self {
            Extent::Any => return syntax,
            Extent::Word => (Look::WordStartHalfUnicode, Hir::look(Look::WordEndHalfUnicode)),
            // The pattern may have taken the CR itself.
            Extent::Line => (
                Look::StartLF,
                Hir::alternation([Look::EndCRLF, Look::EndLF].map(Hir::look).into()),
            ),
        };
        Hir::concat(vec![Hir::look(start), syntax, end])
    }

    pub fn admits(self, text: &[u8], start: usize, end: usize) -> bool {
        let (before, after) = (text[..start].last(), text.get(end));
        let ends_word = |beside: Option<&u8>, look, at| match beside {
            // The library searches a table even for these.
            Some(byte) if byte.is_ascii() => !is_word_byte(*byte),
            _ => LookMatcher::new().matches(look, text, at),
        };
        match self {
            Extent::Any => true,
            Extent::Word => {
                ends_word(before, look::Look::WordStartHalfUnicode, start)
                    && ends_word(after, look::Look::WordEndHalfUnicode, end)
            }
            Extent::Line => {
                matches!((before, after), (None | Some(b'\n'), None | Some(b'\r' | b'\n')))
            }
        }
    }
}
