//! What one item defines, read from its skeleton.
//!
//! It takes a parse only if that has no error, so nothing that it reports is the parser's guess. It does not look
//! into bodies, but says what kind of text each holds.

use tree_sitter::Parser;

use crate::found::Found;
use crate::items::Item;
use crate::language::{Language, Lexical, Scope};
use crate::parse::{MAX_UNWATCHED_BYTES, parse_cleanly};
use crate::skeleton::Skeleton;
use crate::tree::{self, Detail};

pub struct ItemReader<'a> {
    pub language: &'static Language,
    pub lexical: &'static Lexical,
    pub detail: Detail,
    pub parser: Parser,
    pub stop: &'a dyn Fn() -> bool,
}

pub struct Reading {
    pub found: Vec<Found>,
    pub bodies: Bodies,
    /// It may hold definitions that were not found.
    pub is_doubtful: bool,
}

pub enum Bodies {
    /// The item defines nothing, so they hold what may stand beside it.
    Inherited,
    All(Option<&'static Scope>),
    /// By the offset in the file at which each ends.
    Each(Vec<(usize, &'static Scope)>),
}

impl Reading {
    fn new(found: Vec<Found>, bodies: Bodies) -> Self {
        Self { found, bodies, is_doubtful: false }
    }
}

impl ItemReader<'_> {
    /// The offsets of the answer are those of the file.
    pub fn read(&mut self, text: &[u8], item: &Item, scope: &Scope) -> Reading {
        let skeleton = Skeleton::new(text, item, self.lexical.syntax.filler());
        let may_label = scope.labels.admits(&skeleton.text);
        let wants_values = self.detail == Detail::All;
        let mut reading = if may_label || (wants_values && scope.values.admits(&skeleton.text)) {
            self.parse_item(&skeleton, item, scope, may_label)
        } else {
            Reading::new(Vec::new(), Bodies::Inherited)
        };
        let is_function = reading.found.iter().any(|it| matches!(it.kind, "function" | "method"));
        if let Some(read) = scope.read_values.filter(|_| wants_values && !is_function) {
            reading.found.extend(read(&skeleton.text));
        }
        for found in &mut reading.found {
            let (name, range) = (&found.name_range, &found.range);
            found.name_range = skeleton.file_offset(name.start)
                ..skeleton.file_offset(name.end.max(name.start + 1) - 1) + 1;
            let is_to_end = range.is_empty() || range.end >= skeleton.text.len();
            found.range = skeleton.file_offset(range.start)..if is_to_end {
                item.range.end
            } else {
                skeleton.file_offset(range.end)
            };
        }
        if let Bodies::Each(bodies) = &mut reading.bodies {
            // The last byte of a body is its closing brace, or the filler of a body that has none.
            let filler = self.lexical.syntax.filler().len();
            bodies.iter_mut().for_each(|(last, _)| *last = skeleton.file_offset(*last + filler));
        }
        reading
    }

    fn parse_item(
        &mut self,
        skeleton: &Skeleton,
        item: &Item,
        scope: &Scope,
        may_label: bool,
    ) -> Reading {
        let doubtful = Reading { is_doubtful: true, ..Reading::new(Vec::new(), Bodies::All(None)) };
        if item.unclosed {
            return doubtful;
        }
        // A long value is slow to parse, and a table of data holds nothing that has a name.
        let is_table = !may_label && skeleton.text.len() > MAX_UNWATCHED_BYTES;
        let head_length = skeleton.head_length();
        let skips_value = skeleton.oversized
            || (is_table && head_length.is_some() && scope.after_first.is_none());
        if !skips_value && let Some(reading) = self.parse(&skeleton.text, scope) {
            return reading;
        }
        // Where the value is too long or does not parse, the head still tells what is defined.
        let Some(head_length) = head_length else { return doubtful };
        let head = [&skeleton.text[..head_length], b" a;"].concat();
        let Some(Reading { mut found, .. }) = self.parse(&head, scope) else { return doubtful };
        for found in found.iter_mut().filter(|it| it.range.end > head_length) {
            found.range.end = usize::MAX;
        }
        Reading { is_doubtful: may_label && !found.iter().any(|it| it.labels), found, ..doubtful }
    }

    /// `None` if the skeleton is not valid in its scope, or if `stop` said to give up.
    fn parse(&mut self, skeleton: &[u8], scope: &Scope) -> Option<Reading> {
        let head = self.lexical.read_head.and_then(|read| read(skeleton));
        let wrappers = if head.as_ref().is_some_and(|head| head.misleads_grammar) {
            &[]
        } else {
            scope.wrappers
        };
        let parsed = wrappers.iter().find_map(|(opening, closing)| {
            let mut source =
                [opening.as_bytes(), skeleton, b"\n", closing.as_bytes(), b"\n"].concat();
            let tree = parse_cleanly(&mut self.parser, &mut source, self.stop)?;
            let start = opening.len();
            let tree::Contents { mut found, mut bodies, .. } =
                tree::read(self.language, &tree, &source, start, self.detail);
            for range in found.iter_mut().flat_map(|it| [&mut it.range, &mut it.name_range]) {
                *range = range.start.saturating_sub(start)..range.end.saturating_sub(start);
            }
            bodies.retain(|body| (start..start + skeleton.len()).contains(&body.0));
            bodies.iter_mut().for_each(|body| body.0 -= start);
            Some(Reading::new(found, Bodies::Each(bodies)))
        });
        parsed.or_else(|| {
            let head = head?;
            let found = head.definition.map(|it| Found { labels: true, ..it });
            Some(Reading::new(found.into_iter().collect(), Bodies::All(head.body)))
        })
    }
}
