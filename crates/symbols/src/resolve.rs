//! Follows rows inward, from the file through each body that holds one.

use std::ops::Range;

use tree_sitter::Parser;

use crate::Symbol;
use crate::items::{self, Item};
use crate::language::{Definition, Language, Scope};
use crate::lines::{Lines, line_end};
use crate::outline::Outline;
use crate::skeleton::Skeleton;

/// Each level lexes its body again and takes a stack frame.
const MAX_LEVELS: usize = 100;
const MAX_NAME_BYTES: usize = 512;

struct Row {
    offset: usize,
    symbol: Option<Symbol>,
}

/// Where a run of items stands.
#[derive(Clone, Copy)]
struct Level<'s> {
    scope: &'static Scope,
    parent: Option<&'s Symbol>,
    depth: usize,
}

struct Resolver<'a> {
    language: &'static Language,
    text: &'a [u8],
    lines: Lines<'a>,
    parser: Parser,
    stop: &'a dyn Fn() -> bool,
}

pub fn symbols(
    language: &'static Language,
    text: &[u8],
    offsets: &[usize],
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Option<Symbol>>> {
    let mut parser = Parser::new();
    parser.set_language(&(language.grammar)()).expect("the grammar fits this tree-sitter");
    let mut rows: Vec<_> = offsets
        .iter()
        .map(|&offset| Row { offset: past_blanks(text, offset), symbol: None })
        .collect();
    let mut resolver = Resolver { language, text, lines: Lines::new(text), parser, stop };
    resolver.body(
        0..text.len(),
        Level { scope: language.file, parent: None, depth: 0 },
        &mut rows,
    )?;
    // A parse that was stopped looks like one that failed.
    (!stop()).then(|| rows.into_iter().map(|row| row.symbol).collect())
}

/// A match that starts in the indentation belongs to the code after it.
fn past_blanks(text: &[u8], offset: usize) -> usize {
    offset + text[offset..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// The methods that return `Option<()>` give `None` when told to stop.
impl Resolver<'_> {
    fn body(&mut self, range: Range<usize>, mut level: Level, mut rows: &mut [Row]) -> Option<()> {
        if level.depth > MAX_LEVELS {
            return Some(());
        }
        let text = &self.text[..range.end];
        let mut items =
            items::split(text, range.start, self.language.syntax, level.scope).peekable();
        while !rows.is_empty()
            && let Some(item) = items.next()
        {
            if (self.stop)() {
                return None;
            }
            let before = rows.partition_point(|row| row.offset < item.range.start);
            // A comment beside an item's last line counts as part of it.
            let next_start = items.peek().map_or(text.len(), |next| next.range.start);
            let end = next_start.min(line_end(&text[..next_start], item.range.end) + 1);
            let through = rows.partition_point(|row| row.offset < end);
            let (mine, later) = rows.split_at_mut(through);
            let (between, inside) = mine.split_at_mut(before);
            assign(between, level.parent);
            if !inside.is_empty() {
                self.item(&item, level, inside)?;
            }
            rows = later;
            level.scope = level.scope.after_first.unwrap_or(level.scope);
        }
        assign(rows, level.parent);
        Some(())
    }

    fn item(&mut self, item: &Item, level: Level, rows: &mut [Row]) -> Option<()> {
        let skeleton = Skeleton::new(self.text, item, self.language.syntax.filler());
        let mut outline = None;
        if level.scope.may_define(&skeleton.text) {
            if item.unclosed || skeleton.oversized {
                return Some(());
            }
            outline = Outline::new(
                &mut self.parser,
                self.language,
                level.scope,
                &skeleton.text,
                self.stop,
            );
            if outline.is_none() {
                if !level.scope.may_define_unparsed(&self.text[item.range.clone()]) {
                    assign(rows, level.parent);
                }
                return (!(self.stop)()).then_some(());
            }
        }
        let last = item.last_offset(self.text);
        rows.iter_mut().for_each(|row| row.offset = row.offset.min(last));
        let same_body =
            |a: &Row, b: &Row| item.body_at(a.offset).is_some_and(|it| it.contains(&b.offset));
        for group in rows.chunk_by_mut(same_body) {
            if (self.stop)() {
                return None;
            }
            let offset = group[0].offset;
            let place = match &outline {
                Some(outline) => self.place(outline, &skeleton, offset, level.parent),
                None => Some((level.parent.cloned(), Some(level.scope))),
            };
            match (place, item.body_at(offset)) {
                (Some((symbol, Some(scope))), Some(body)) => {
                    let inner = Level { scope, parent: symbol.as_ref(), depth: level.depth + 1 };
                    self.body(body, inner, group)?;
                }
                (Some((symbol, _)), _) => assign(group, symbol.as_ref()),
                (None, _) => {}
            }
        }
        Some(())
    }

    /// The innermost symbol at an offset of a parsed item, and the scope of the body there.
    fn place(
        &mut self,
        outline: &Outline,
        skeleton: &Skeleton,
        offset: usize,
        parent: Option<&Symbol>,
    ) -> Option<(Option<Symbol>, Option<&'static Scope>)> {
        let around = outline.around(self.language, skeleton.skeleton_offset(offset))?;
        let mut symbol = parent.cloned();
        for (definition, range) in around.definitions {
            let Definition { kind, name } = definition.inside(symbol.as_ref());
            if name.len() > MAX_NAME_BYTES {
                return None;
            }
            let start_line = self.lines.number_at(skeleton.file_offset(range.start));
            let end_line = self.lines.number_at(skeleton.file_offset(range.end) - 1);
            symbol = Some(Symbol { kind, name, start_line, end_line });
        }
        Some((symbol, around.body))
    }
}

fn assign(rows: &mut [Row], symbol: Option<&Symbol>) {
    for row in rows {
        row.symbol = symbol.cloned();
    }
}
