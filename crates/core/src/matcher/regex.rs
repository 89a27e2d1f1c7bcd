//! A compiled regex, with the quickest ways to the lines that it may match.

use std::ops::Range;
use std::sync::OnceLock;

use bstr::ByteSlice;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::{Input, hybrid, meta};
use regex_syntax::hir::Hir;

use super::interleaved::Lanes;
use super::shortcut::Shortcut;
use super::{Needed, holds_ascii_lookalike, syntax};
use crate::base::lines::next_line_start;

/// What a thread keeps between calls to one matcher.
#[derive(Default)]
pub struct Cache {
    regex: Option<Box<meta::Cache>>,
    lanes: Option<Box<hybrid::dfa::Cache>>,
}

pub struct Regex {
    compiled: meta::Regex,
    syntax: Hir,
    pub needed: Needed,
    pub spans_lines: bool,
    /// It has Unicode word boundaries.
    knows_words: bool,
    shortcut: Option<Shortcut>,
    lanes: OnceLock<Option<Lanes>>,
}

impl Regex {
    /// None if it is too large.
    pub fn new(syntax: Hir) -> Option<Regex> {
        let config = meta::Config::new()
            .utf8_empty(false)
            .which_captures(WhichCaptures::Implicit)
            .nfa_size_limit(Some(100 << 20))
            .hybrid_cache_capacity(32 << 20);
        let compiled = meta::Builder::new().configure(config).build_from_hir(&syntax).ok()?;
        let spans_lines = syntax::spans_lines(&syntax);
        let needed = Needed::by(&syntax, spans_lines);
        let knows_words = syntax.properties().look_set().contains_word_unicode();
        let is_slow = !compiled.is_accelerated() || knows_words;
        let shortcut = (!spans_lines).then(|| Shortcut::new(&needed, is_slow)).flatten();
        Some(Regex {
            compiled,
            syntax,
            needed,
            spans_lines,
            knows_words,
            shortcut,
            lanes: OnceLock::new(),
        })
    }

    pub fn find(&self, text: &[u8], from: usize, cache: &mut Cache) -> Option<Range<usize>> {
        let input = Input::new(text).span(from..text.len());
        self.compiled.search_with(self.cache(cache), &input).map(|found| found.range())
    }

    pub fn shortcut_for(&self, lines: &[u8]) -> Option<&Shortcut> {
        self.shortcut.as_ref().filter(|_| !(self.needed.is_folded && holds_ascii_lookalike(lines)))
    }

    /// Where some match ends on the first line that has one. `from` is a line start. `is_near` says that
    /// the last match was not far off, so this one probably is not either.
    pub fn next_end(
        &self,
        text: &[u8],
        mut from: usize,
        is_near: bool,
        cache: &mut Cache,
    ) -> Option<usize> {
        let has_use_for_lanes = !is_near && !self.compiled.is_accelerated();
        let lanes = has_use_for_lanes
            .then(|| self.lanes.get_or_init(|| Lanes::new(&self.syntax)).as_ref())
            .flatten();
        while from < text.len() {
            let doubtful = lanes.map_or(from..text.len(), |lanes| {
                lanes.next_in_doubt(
                    text,
                    from,
                    cache.lanes.get_or_insert_with(|| Box::new(lanes.new_cache())),
                )
            });
            from = doubtful.start;
            while from < doubtful.end {
                let end = if self.knows_words {
                    end_of_like_lines(&text[..doubtful.end], from)
                } else {
                    doubtful.end
                };
                let input = Input::new(text).span(from..end).earliest(true);
                if let Some(found) = self.compiled.search_half_with(self.cache(cache), &input) {
                    return Some(found.offset());
                }
                from = end;
            }
        }
        None
    }

    fn cache<'a>(&self, cache: &'a mut Cache) -> &'a mut meta::Cache {
        cache.regex.get_or_insert_with(|| Box::new(self.compiled.create_cache()))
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
