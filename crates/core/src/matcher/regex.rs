//! A compiled regex, with the quickest ways to the lines that it may match.
//!
//! Invariant: the regex library, which cannot be stopped, never gets more text in one call than it can
//! search in a quantum of work at its very slowest. Longer lines and texts are searched stepwise.

use std::ops::Range;
use std::sync::OnceLock;

use bstr::ByteSlice;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::{Input, hybrid, meta};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::interleaved::Interleaved;
use super::meter::{Meter, QUANTUM};
use super::prefilter::Prefilter;
use super::required::{Required, holds_ascii_lookalike};
use super::sequence_finder::{SequenceFinder, WINDOW};
use super::stepwise::{self, DFA_CACHE_BYTES, Stepwise};
use super::syntax;
use crate::base::lines::next_line_start;

#[derive(Default)]
pub struct Cache {
    library: Option<Box<meta::Cache>>,
    interleaved: Option<Box<hybrid::dfa::Cache>>,
    stepwise: stepwise::Cache,
}

pub struct Regex {
    library: meta::Regex,
    syntax: Hir,
    required: Required,
    pub spans_lines: bool,
    has_unicode_word_boundary: bool,
    /// The most work that one byte can take.
    work_per_byte: usize,
    longest_library_span: usize,
    prefilter: Option<Prefilter>,
    sequence: OnceLock<Option<SequenceFinder>>,
    interleaved: OnceLock<Option<Interleaved>>,
    /// With a prefilter that stands in for the library's own.
    stepwise: OnceLock<(Stepwise, Option<Prefilter>)>,
}

impl Regex {
    /// None if it is too large.
    pub fn new(syntax: Hir) -> Option<Regex> {
        let config = meta::Config::new()
            .utf8_empty(false)
            .which_captures(WhichCaptures::Implicit)
            .nfa_size_limit(Some(100 << 20))
            .hybrid_cache_capacity(DFA_CACHE_BYTES);
        let library = meta::Builder::new().configure(config).build_from_hir(&syntax).ok()?;
        let spans_lines = syntax::spans_lines(&syntax);
        let required = Required::by(&syntax, spans_lines);
        let has_unicode_word_boundary = syntax.properties().look_set().contains_word_unicode();
        let is_slow = !library.is_accelerated() || has_unicode_word_boundary;
        let work_per_byte = most_threads(&syntax);
        Some(Regex {
            prefilter: (!spans_lines).then(|| Prefilter::of_required(&required, is_slow)).flatten(),
            library,
            syntax,
            required,
            spans_lines,
            has_unicode_word_boundary,
            work_per_byte,
            longest_library_span: QUANTUM / work_per_byte,
            sequence: OnceLock::new(),
            interleaved: OnceLock::new(),
            stepwise: OnceLock::new(),
        })
    }

    pub fn required_with_classes(&self) -> Required {
        let required = self.required.clone();
        if self.spans_lines { required } else { required.with_classes(&self.syntax) }
    }

    pub fn find(
        &self,
        text: &[u8],
        from: usize,
        cache: &mut Cache,
        meter: &mut Meter,
    ) -> Option<Range<usize>> {
        let input = Input::new(text).span(from..text.len());
        if text.len() - from > self.longest_library_span {
            return self.find_stepwise(&input, cache, meter);
        }
        meter.spend((text.len() - from) * self.work_per_byte)?;
        self.library.search_with(self.library_cache(cache), &input).map(|found| found.range())
    }

    pub(super) fn find_stepwise(
        &self,
        input: &Input,
        cache: &mut Cache,
        meter: &mut Meter,
    ) -> Option<Range<usize>> {
        let (stepwise, prefilter) = self.stepwise.get_or_init(|| {
            (Stepwise::new(&self.syntax), Prefilter::of_required(&self.required, true))
        });
        let span = &input.haystack()[input.get_range()];
        if prefilter.as_ref().is_some_and(|it| it.find(span, 0, meter).is_none())
            && (meter.is_interrupted() || self.trusts_required(span))
        {
            return None;
        }
        stepwise.find(&self.syntax, input, &mut cache.stepwise, meter)
    }

    pub fn prefilter_for(&self, lines: &[u8]) -> Option<&Prefilter> {
        self.prefilter.as_ref().filter(|_| self.trusts_required(lines))
    }

    fn trusts_required(&self, text: &[u8]) -> bool {
        !(self.required.is_folded && holds_ascii_lookalike(text))
    }

    /// Where some match ends on the first line that has one. `from` is a line start. `is_near` says that
    /// the last match was not far off, so this one probably is not either.
    pub fn next_end(
        &self,
        text: &[u8],
        mut from: usize,
        is_near: bool,
        cache: &mut Cache,
        meter: &mut Meter,
    ) -> Option<usize> {
        // With a literal to look for, the library is as quick by itself.
        let new = || {
            self.required
                .requirement
                .best_literals()
                .map_or_else(|| SequenceFinder::new(&self.syntax), |_| None)
        };
        let Some(finder) =
            self.sequence.get_or_init(new).as_ref().filter(|_| text.len() - from <= QUANTUM)
        else {
            return self.next_end_by_automata(text, from, is_near, cache, meter);
        };
        // Where stops are close together, ever more of the text goes to the automata in one piece.
        let mut lead = 0;
        if is_near {
            let end = next_line_start(text, from + WINDOW / 2);
            match self.next_end_by_automata(&text[..end], from, true, cache, meter) {
                None => from = end,
                found => return found,
            }
        }
        while from < text.len() {
            let stop = from + finder.find(&text[from..])?;
            lead = if stop - from < WINDOW / 2 { (2 * lead).max(WINDOW / 4) } else { 0 };
            let start = text[from..stop].rfind_byte(b'\n').map_or(from, |at| from + at + 1);
            let end = next_line_start(text, stop + 1 + lead);
            if let Some(found) =
                self.next_end_by_automata(&text[..end], start, lead < WINDOW, cache, meter)
            {
                return Some(found);
            }
            meter.spend(stop - from)?;
            from = end;
        }
        None
    }

    fn next_end_by_automata(
        &self,
        text: &[u8],
        mut from: usize,
        is_near: bool,
        cache: &mut Cache,
        meter: &mut Meter,
    ) -> Option<usize> {
        while from < text.len() {
            let reach = from + self.longest_library_span;
            let last_break = || text[from..reach].rfind_byte(b'\n').map(|at| from + at + 1);
            let short_lines_end = if reach < text.len() { last_break() } else { Some(text.len()) };
            let end = short_lines_end.unwrap_or_else(|| next_line_start(text, from + 1));
            let found = if short_lines_end.is_some() {
                let found = self.next_end_in_short_lines(text, from..end, is_near, cache);
                meter.spend((found.unwrap_or(end) - from) * self.work_per_byte)?;
                found
            } else {
                let input = Input::new(text).span(from..end).earliest(true);
                let found = self.find_stepwise(&input, cache, meter);
                meter.spend(0)?;
                found.map(|found| found.end)
            };
            if found.is_some() {
                return found;
            }
            from = end;
        }
        None
    }

    fn next_end_in_short_lines(
        &self,
        text: &[u8],
        Range { start: mut from, end }: Range<usize>,
        is_near: bool,
        cache: &mut Cache,
    ) -> Option<usize> {
        let interleaved = (!is_near && !self.library.is_accelerated())
            .then(|| self.interleaved.get_or_init(|| Interleaved::new(&self.syntax)).as_ref())
            .flatten();
        while from < end {
            let doubtful = interleaved.map_or(from..end, |dfa| {
                let cache = cache.interleaved.get_or_insert_with(|| Box::new(dfa.new_cache()));
                dfa.next_in_doubt(&text[..end], from, cache)
            });
            from = doubtful.start;
            while from < doubtful.end {
                let to = if self.has_unicode_word_boundary {
                    end_of_like_lines(&text[..doubtful.end], from)
                } else {
                    doubtful.end
                };
                let input = Input::new(text).span(from..to).earliest(true);
                if let Some(found) =
                    self.library.search_half_with(self.library_cache(cache), &input)
                {
                    return Some(found.offset());
                }
                from = to;
            }
        }
        None
    }

    fn library_cache<'a>(&self, cache: &'a mut Cache) -> &'a mut meta::Cache {
        cache.library.get_or_insert_with(|| Box::new(self.library.create_cache()))
    }
}

/// How many threads of its NFA can be alive at once, at least 1.
pub fn most_threads(syntax: &Hir) -> usize {
    match syntax.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        // Read backwards, a large class is many alternatives.
        HirKind::Class(Class::Unicode(class)) => 1 + class.ranges().len() / 100,
        HirKind::Repetition(it) => {
            most_threads(&it.sub).saturating_mul(it.max.unwrap_or(it.min).max(1) as usize)
        }
        other => other.subs().iter().map(most_threads).fold(1, usize::saturating_add),
    }
}

/// The end of some ASCII lines from the line start `from` on, or else of its one line. At a word boundary
/// beside any other character, the library starts its whole search again, on an engine 50 times as slow.
fn end_of_like_lines(text: &[u8], from: usize) -> usize {
    const WINDOW_BYTES: usize = 1024;
    let end = next_line_start(text, from + WINDOW_BYTES);
    let Some(other) = text[from..end].find_non_ascii_byte() else { return end };
    let last_break = text[from..from + other].rfind_byte(b'\n');
    last_break.map_or_else(|| next_line_start(text, from + 1), |at| from + at + 1)
}
