//! Cuts a file or a body into its declarations and statements, without parsing.
//!
//! A missed cut only makes a longer parse, while a wrong one loses a definition, so the rules cut only
//! where they are sure.

mod braces;
mod cuts;
mod indents;
mod python_strings;

use std::ops::Range;

use crate::language::Scope;
use crate::lexer::Dialect;

/// Later holes of an item stay in its text, which by then is too long to parse.
const MAX_HOLES: usize = 1 << 17;
/// Each new start after an unclosed item can cost one more pass over the text.
const MAX_RESTARTS: usize = 8;

#[derive(Clone, Copy)]
pub enum Syntax {
    Braces(Dialect),
    Indents,
}

impl Syntax {
    /// The least that a body can hold.
    pub fn filler(self) -> &'static [u8] {
        match self {
            Self::Braces(_) => b"",
            Self::Indents => b"0",
        }
    }
}

pub struct Item {
    /// From its first token through its last.
    pub range: Range<usize>,
    /// In order.
    pub holes: Vec<Hole>,
    /// A bracket in it never closes.
    pub unclosed: bool,
}

/// Text that the parser is spared: the inside of a body, the input of a macro or a preprocessor line.
pub struct Hole {
    pub range: Range<usize>,
    is_body: bool,
}

impl Item {
    fn new(range: Range<usize>) -> Self {
        Self { range, holes: Vec::new(), unclosed: false }
    }

    fn add_hole(&mut self, range: Range<usize>, is_body: bool) {
        if self.holes.len() < MAX_HOLES {
            self.holes.push(Hole { range, is_body });
        }
    }

    pub fn body_at(&self, offset: usize) -> Option<Range<usize>> {
        let hole = self.holes.get(self.holes.partition_point(|hole| hole.range.end <= offset))?;
        (hole.is_body && hole.range.start <= offset).then(|| hole.range.clone())
    }

    /// Its last byte but for a final separator, which grammars leave out of the definition.
    pub fn last_offset(&self, text: &[u8]) -> usize {
        let separator = matches!(text[self.range.clone()], [_, .., b';' | b',']);
        self.range.end - 1 - usize::from(separator)
    }
}

type Items<'a> = Box<dyn Iterator<Item = Item> + 'a>;

/// The items from `start` to the end of `text`.
pub fn split<'a>(
    text: &'a [u8],
    start: usize,
    syntax: Syntax,
    scope: &Scope,
) -> impl Iterator<Item = Item> + use<'a> {
    let commas = scope.commas;
    let starting_at = move |start| -> Items<'a> {
        match syntax {
            Syntax::Braces(dialect) => {
                Box::new(braces::Splitter::new(text, start, dialect, commas))
            }
            Syntax::Indents => Box::new(indents::Splitter::new(text, start)),
        }
    };
    let mut items = starting_at(start);
    let mut restarts = 0;
    std::iter::from_fn(move || {
        let mut item = items.next()?;
        if item.unclosed
            && restarts < MAX_RESTARTS
            && let Some(restart) = next_paragraph(text, item.range.start)
        {
            restarts += 1;
            items = starting_at(restart);
            item = Item { unclosed: true, ..Item::new(item.range.start..restart - 1) };
        }
        Some(item)
    })
}

/// The next line that is not indented and follows a blank line or a closing brace: where the damage of a
/// half-made edit ends.
fn next_paragraph(text: &[u8], from: usize) -> Option<usize> {
    memchr::memchr_iter(b'\n', &text[from..]).map(|distance| from + distance + 1).find(|&line| {
        let above = &text[from..line - 1];
        let above = above.strip_suffix(b"\r").unwrap_or(above);
        matches!(text.get(line), Some(b'a'..=b'z' | b'A'..=b'Z' | b'@' | b'#' | b'/'))
            && (above.ends_with(b"\n") || above.ends_with(b"\n}"))
    })
}
