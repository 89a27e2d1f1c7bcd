//! Finds case-sensitive literals, which may be far larger, and far more, than a regex could hold.
//!
//! Invariant: it gives the match that a regex of the same alternatives would: the leftmost, and of
//! several there the earliest literal's. Each is found by its longest line, and checked from there.

use std::ops::Range;

use memchr::memmem::Finder;

use super::extent::Extent;
use super::literal::Literal;
use super::meter::{Meter, QUANTUM};
use super::required::{Required, Requirement};
use super::window_table::WindowTable;

/// A few literals shorter than this are found sooner by one automaton.
const LONG_LITERAL: usize = 4 << 10;
/// One pass of a table costs as much as this many passes of `memmem`.
const FINDERS_PER_TABLE: usize = 8;
/// How far ahead the first of several literals is looked for at first.
const FIRST_REACH: usize = 256;

pub struct LiteralSet {
    /// Each with the number of its longest line.
    literals: Vec<(Literal, usize)>,
    passes: Vec<Pass>,
    /// With a CR before each line break.
    pub longest_match: usize,
    extent: Extent,
}

/// One pass over the text, and the numbers of the literals that it finds.
enum Pass {
    One(Box<Finder<'static>>, usize),
    Table(WindowTable, Vec<usize>),
}

/// Ordered as matches are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    start: usize,
    literal: usize,
    end: usize,
}

impl LiteralSet {
    /// Whether it beats a regex of the same literals.
    pub fn suits(literals: &[Literal], ignore_case: bool) -> bool {
        let anchor_bytes = |it: &Literal| it.lines[it.anchor()].len();
        !ignore_case && matches!(literals, [only] if anchor_bytes(only) > 0)
            || literals.iter().any(|it| it.length() > LONG_LITERAL)
            || WindowTable::pays_for(literals.iter().map(anchor_bytes))
    }

    pub fn new(literals: Vec<Literal>, extent: Extent) -> LiteralSet {
        let longest_match =
            literals.iter().map(|it| it.length() + it.lines.len()).max().unwrap_or(0);
        let anchors: Vec<usize> = literals.iter().map(Literal::anchor).collect();
        let literals = literals.into_iter().zip(anchors).collect();
        let mut set = LiteralSet { literals, passes: Vec::new(), longest_match, extent };

        // A table's windows are as wide as its shortest literal, so the short ones are kept apart.
        // So are middling ones, where they are too few to be worth narrowing it for.
        let is_middling =
            |it: &&[u8]| (WindowTable::SHORTEST..WindowTable::WIDEST).contains(&it.len());
        let few = set.anchors().filter(is_middling).count() <= FINDERS_PER_TABLE / 2;
        let widest = if few { WindowTable::WIDEST } else { WindowTable::SHORTEST };
        let mut by_width = [const { Vec::new() }; WindowTable::WIDEST + 1];
        for (number, anchor) in set.anchors().enumerate() {
            by_width[anchor.len().min(widest)].push(number);
        }
        for (width, numbers) in by_width.into_iter().enumerate() {
            if width > 0 && numbers.len() > FINDERS_PER_TABLE {
                let anchors = numbers.iter().map(|&number| set.anchor(number).to_vec()).collect();
                set.passes.push(Pass::Table(WindowTable::new(anchors), numbers));
                continue;
            }
            for number in numbers {
                let finder = Finder::new(set.anchor(number)).into_owned();
                set.passes.push(Pass::One(Box::new(finder), number));
            }
        }
        set
    }

    fn anchor(&self, number: usize) -> &[u8] {
        let (literal, anchor) = &self.literals[number];
        &literal.lines[*anchor]
    }

    /// The longest line of each literal.
    pub fn anchors(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.literals.len()).map(|number| self.anchor(number))
    }

    pub fn required(&self) -> Required {
        let each = self.anchors().map(|anchor| Requirement::Text(anchor.to_vec()));
        Required { requirement: Requirement::Any(each.collect()), is_folded: false }
    }

    pub fn skips_ascii(&self) -> bool {
        !self.literals.iter().any(|(literal, _)| literal.is_ascii())
    }

    pub fn find(&self, text: &[u8], mut from: usize, meter: &mut Meter) -> Option<Range<usize>> {
        // In growing steps, or each match of one pass would send the others to the end of the text.
        let farthest = QUANTUM.max(self.longest_match);
        let mut reach = if self.passes.len() == 1 { farthest } else { FIRST_REACH };
        while from < text.len() {
            let found = self.find_among(text, from..from + reach, meter);
            if found.is_some() || meter.is_interrupted() {
                return found;
            }
            (from, reach) = (from + reach, farthest.min(4 * reach));
        }
        None
    }

    /// The first match that starts at one of `starts`.
    pub fn find_among(
        &self,
        text: &[u8],
        starts: Range<usize>,
        meter: &mut Meter,
    ) -> Option<Range<usize>> {
        let places = starts.start..text.len().min(starts.end + self.longest_match);
        let mut first: Option<Match> = None;
        for pass in &self.passes {
            let found = match pass {
                Pass::One(finder, number) => {
                    self.find_one(finder, *number, text, places.clone(), meter)
                }
                Pass::Table(table, numbers) => {
                    self.find_by_table(table, numbers, text, places.clone(), meter)
                }
            };
            meter.spend(found.map_or(places.end, |found| found.end) - places.start)?;
            first = first.into_iter().chain(found).min();
        }
        first.filter(|first| first.start < starts.end).map(|first| first.start..first.end)
    }

    fn find_one(
        &self,
        finder: &Finder,
        number: usize,
        text: &[u8],
        places: Range<usize>,
        meter: &mut Meter,
    ) -> Option<Match> {
        let mut at = places.start;
        loop {
            at += finder.find(text.get(at..places.end)?)?;
            if let Some(found) = self.match_around(number, text, places.start, at) {
                return Some(found);
            }
            meter.spend(self.longest_match)?;
            at += 1;
        }
    }

    fn find_by_table(
        &self,
        table: &WindowTable,
        numbers: &[usize],
        text: &[u8],
        mut places: Range<usize>,
        meter: &mut Meter,
    ) -> Option<Match> {
        let (from, mut first) = (places.start, None);
        while let Some(place) = table.find(text, places.clone(), meter) {
            for (entry, at) in table.shown_at(text, place) {
                meter.spend(self.longest_match)?;
                if at >= from
                    && text[at..].starts_with(self.anchor(numbers[entry]))
                    && let Some(found) = self.match_around(numbers[entry], text, from, at)
                {
                    first = Some(found.min(first.unwrap_or(found)));
                    // A longer literal may start as early, and show later.
                    places.end = places.end.min(found.start + self.longest_match);
                }
            }
            places.start = place + table.stride;
        }
        first
    }

    /// The match, from `from` on, whose longest line is known to start at `at`.
    fn match_around(&self, number: usize, text: &[u8], from: usize, at: usize) -> Option<Match> {
        let (literal, anchor) = &self.literals[number];
        let found = literal.around(&text[from..], *anchor, at - from)?;
        let (start, end) = (from + found.start, from + found.end);
        let fits = self.extent.admits(text, start, end);
        fits.then_some(Match { start, literal: number, end })
    }
}
