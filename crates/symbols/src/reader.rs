//! Finds the definitions of a stretch of code: all of them, or those on the way to some offsets.
//!
//! It goes inward one body at a time, and enters only those that hold an offset. What it finds around one offset does
//! not depend on the others. It knows nothing of full names, lines or what the definitions are wanted for.

use std::ops::Range;

use tree_sitter::Parser;

use crate::found::Found;
use crate::item_reader::{Bodies, ItemReader};
use crate::items::{self, Content, Item, Syntax};
use crate::language::{Language, Scope};
use crate::lexer::{Lexer, python};
use crate::lines::line_end;
use crate::parse::parse_whole;
use crate::role::Marks;
use crate::tree::{self, Detail};

/// Each level lexes its body again and takes a stack frame.
const MAX_LEVELS: usize = 100;

/// Ascending offsets, or `None` for the whole text. One that lies in the comment after an item is moved into that item.
pub type Wanted<'a> = Option<&'a mut [usize]>;

#[derive(Default)]
pub struct Findings {
    pub found: Vec<Found>,
    /// Text that may hold definitions that were not found.
    pub doubtful: Vec<Range<usize>>,
    /// The syntax tree, if the text was parsed whole.
    pub tree: Option<tree_sitter::Tree>,
}

/// Adds what `text` defines from `start` on. Once `stop` says to give up, the findings are incomplete.
pub fn read(
    language: &'static Language,
    text: &[u8],
    start: usize,
    wanted: Wanted,
    detail: Detail,
    stop: &dyn Fn() -> bool,
    findings: &mut Findings,
) {
    let mut parser = Parser::new();
    parser.set_language(&(language.grammar)()).expect("the grammar fits this tree-sitter");
    if let Some(lexical) = &language.lexical {
        let items = ItemReader { language, lexical, detail, parser, stop };
        return Reader { text, items, findings }.body(start..text.len(), lexical.file, 0, wanted);
    }
    findings.tree = parse_whole(&mut parser, text, stop);
    match &findings.tree {
        Some(tree) => {
            let contents = tree::read(language, tree, text, 0, detail);
            findings.found.extend(contents.found);
            findings.doubtful.extend(contents.errors);
        }
        None => findings.doubtful.push(0..text.len()),
    }
}

/// The strings and comments from `start` on, at least as far as `through`.
pub fn lex_marks(syntax: Syntax, text: &[u8], start: usize, through: usize) -> Marks {
    let mut marks = Marks::recorded();
    let Syntax::Braces(dialect) = syntax else {
        python::mark(text, &mut marks);
        return marks;
    };
    let mut lexer = Lexer::new(text, start, dialect);
    lexer.marks = marks;
    lexer.find(|token| token.start > through);
    lexer.marks
}

struct Reader<'a> {
    text: &'a [u8],
    items: ItemReader<'a>,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    fn body(
        &mut self,
        range: Range<usize>,
        mut scope: &'static Scope,
        depth: usize,
        mut wanted: Wanted,
    ) {
        if !scope.may_hold_definitions(&self.text[range.clone()]) {
            return;
        }
        if depth > MAX_LEVELS {
            return self.findings.doubtful.push(range);
        }
        let text = &self.text[..range.end];
        let mut items =
            items::split(text, range.start, self.items.lexical.syntax, scope.commas).peekable();
        while !is_done(&wanted)
            && !(self.items.stop)()
            && let Some(item) = items.next()
        {
            // A comment beside an item's last line counts as part of it.
            let next_start = items.peek().map_or(text.len(), |next| next.range.start);
            let end = next_start.min(line_end(&text[..next_start], item.range.end) + 1);
            let inside = take_within(&mut wanted, item.range.start..end);
            if !is_done(&inside) && scope.may_hold_definitions(&text[item.range.clone()]) {
                self.item(&item, scope, depth, inside);
            }
            scope = scope.after_first.unwrap_or(scope);
        }
    }

    fn item(&mut self, item: &Item, scope: &'static Scope, depth: usize, mut wanted: Wanted) {
        let last = item.last_offset(self.text);
        wanted
            .iter_mut()
            .flat_map(|offsets| offsets.iter_mut())
            .for_each(|offset| *offset = last.min(*offset));
        let reading = self.items.read(self.text, item, scope);
        self.findings.found.extend(reading.found);
        if reading.is_doubtful {
            self.findings.doubtful.push(item.range.clone());
        }
        let wants_values = self.items.detail == Detail::All;
        for hole in &item.holes {
            let inner = match (hole.content, &reading.bodies) {
                (Content::Body, Bodies::Inherited) => Some(scope),
                (Content::Body, Bodies::All(inner)) => *inner,
                (Content::Body, Bodies::Each(bodies)) => bodies
                    .binary_search_by_key(&hole.range.end, |body| body.0)
                    .ok()
                    .map(|at| bodies[at].1),
                (Content::MacroInput, Bodies::Inherited)
                    if wants_values && scope.reads_macro_input =>
                {
                    Some(scope)
                }
                _ => None,
            };
            let inside = take_within(&mut wanted, hole.range.clone());
            if let Some(inner) = inner.filter(|inner| wants_values || !inner.holds_only_values())
                && !is_done(&inside)
            {
                self.body(hole.range.clone(), inner, depth + 1, inside);
            }
        }
    }
}

fn is_done(wanted: &Wanted) -> bool {
    wanted.as_ref().is_some_and(|offsets| offsets.is_empty())
}

/// Takes the offsets in `range`, and drops those before it.
pub fn take_within<'a>(wanted: &mut Wanted<'a>, range: Range<usize>) -> Wanted<'a> {
    let offsets = wanted.as_mut()?;
    let taken = offsets.split_off_mut(..offsets.partition_point(|&offset| offset < range.end))?;
    let before = taken.partition_point(|&offset| offset < range.start);
    Some(&mut taken[before..])
}
