//! Items of the languages whose bodies are in braces.

use super::cuts::Progress;
use super::item::{Content, Item};
use crate::lexer::{Dialect, Directive, Kind, Lexer, Token};

pub struct Splitter<'a> {
    lexer: Lexer<'a>,
    commas: bool,
    /// The token that showed the last item to be over.
    ahead: Option<Token<'a>>,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a [u8], start: usize, dialect: Dialect, commas: bool) -> Self {
        Self { lexer: Lexer::new(text, start, dialect), commas, ahead: None }
    }

    fn item_from(&mut self, first: Token<'a>) -> Item {
        let mut item = Item::new(first.range());
        let mut progress = Progress::new(first, self.commas);
        let mut next = Some(first);
        while let Some(token) = next {
            match token.kind {
                Kind::Directive(directive) => {
                    // Two branches of half a declaration would read as one garbled declaration.
                    if directive == Directive::Else && !self.lexer.skip_fragment_branches() {
                        return item;
                    }
                    item.add_hole(token.start..self.lexer.offset(), Content::Directive);
                    item.range.end = self.lexer.offset();
                }
                kind => {
                    item.range.end = token.range().end;
                    item.unclosed |= kind == Kind::Unclosed;
                    if kind == Kind::Body {
                        let is_input =
                            self.lexer.dialect == Dialect::Rust && progress.is_in_macro_call();
                        let content = if is_input { Content::MacroInput } else { Content::Body };
                        item.add_hole(token.start + 1..item.range.end - 1, content);
                    }
                    progress.add(token);
                    if self.lexer.dialect == Dialect::Go
                        && let Some(start) = progress.closed_group()
                    {
                        item.holes.clear();
                        item.add_hole(start..token.start, Content::Body);
                    }
                }
            }
            next = self.lexer.next();
            if next.is_some_and(|next| progress.ends_before(next, &self.lexer)) {
                self.ahead = next;
                return item;
            }
        }
        item.unclosed |= progress.is_in_brackets();
        item
    }
}

impl Iterator for Splitter<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            let first = self.ahead.take().or_else(|| self.lexer.next())?;
            match first.kind {
                Kind::Directive(Directive::Macro { head_length }) => {
                    let mut item = Item::new(first.range());
                    item.add_hole(first.start + head_length..item.range.end, Content::Directive);
                    return Some(item);
                }
                Kind::Directive(_) => {}
                _ => return Some(self.item_from(first)),
            }
        }
    }
}
