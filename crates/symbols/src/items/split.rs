//! Picks the splitter for a syntax, and starts it again after an item that never closes.

use super::item::Item;
use super::{braces, indents};
use crate::lexer::Dialect;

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

type Items<'a> = Box<dyn Iterator<Item = Item> + 'a>;

/// The items from `start` to the end of `text`. With `commas`, those divide them.
pub fn split<'a>(
    text: &'a [u8],
    start: usize,
    syntax: Syntax,
    commas: bool,
) -> impl Iterator<Item = Item> + use<'a> {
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
