//! A declaration or a statement, and the parts of it that the parser is spared.

use std::ops::Range;

/// Later holes of an item stay in its text, which by then is too long to parse.
const MAX_HOLES: usize = 1 << 17;

pub struct Item {
    /// From its first token through its last.
    pub range: Range<usize>,
    /// In order.
    pub holes: Vec<Hole>,
    /// A bracket in it never closes.
    pub unclosed: bool,
}

pub struct Hole {
    pub range: Range<usize>,
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Body,
    /// What a Rust macro is given, which need not be code until the macro has run.
    MacroInput,
    /// Of the C preprocessor.
    Directive,
}

impl Item {
    pub(super) fn new(range: Range<usize>) -> Self {
        Self { range, holes: Vec::new(), unclosed: false }
    }

    pub(super) fn add_hole(&mut self, range: Range<usize>, content: Content) {
        if self.holes.len() < MAX_HOLES {
            self.holes.push(Hole { range, content });
        }
    }

    /// Its last byte but for a final separator, which grammars leave out of the definition.
    pub fn last_offset(&self, text: &[u8]) -> usize {
        let separator = matches!(text[self.range.clone()], [_, .., b';' | b',']);
        self.range.end - 1 - usize::from(separator)
    }
}
