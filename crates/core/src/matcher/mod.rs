//! Finds the lines on which a match starts.
//!
//! Invariant: a search looks at its deadline every few milliseconds, whatever the pattern and the text,
//! and a thread's memory for it has a ceiling. It knows nothing of files, the index or rows.

mod caseless_set;
mod interleaved;
mod literal;
mod literal_set;
mod meter;
mod prefilter;
#[cfg(test)]
mod properties;
mod regex;
mod required;
mod simulation;
mod stepwise;
mod syntax;
mod window_table;

use std::ops::Range;

use encoding_rs::Encoding;
use memchr::memrchr;
use regex_syntax::hir::Hir;

use crate::base::error::{Error, ErrorCode, Result};
use crate::base::lines::line_end;
use crate::base::request::SearchRequest;
use crate::exec::Deadline;
use caseless_set::{CaselessSet, Folded};
use literal::Literal;
use literal_set::LiteralSet;
use meter::Meter;
use regex::Regex;
pub use required::{Need, Needed, holds_ascii_lookalike};

/// Matches this close together count as near each other.
const NEAR_BYTES: usize = 2 << 10;

pub struct Matcher {
    engine: Engine,
    /// A match can hold a line break.
    pub spans_lines: bool,
    /// The pattern asks for a CR, so a line is matched with the one that ends it.
    sees_cr: bool,
    /// No match is all ASCII.
    pub skips_ascii: bool,
}

enum Engine {
    Literals(LiteralSet),
    Caseless(CaselessSet),
    Regex(Box<Regex>),
}

/// What a thread keeps between calls to one matcher. The default is never interrupted.
#[derive(Default)]
pub struct Cache {
    meter: Meter,
    regex: regex::Cache,
    folded: Folded,
}

impl Cache {
    pub fn new(deadline: Deadline) -> Cache {
        Cache { meter: Meter::new(deadline), ..Cache::default() }
    }

    /// Whether the deadline ended a search. That search found nothing more, nor does any later one.
    pub fn was_interrupted(&self) -> bool {
        self.meter.is_interrupted()
    }
}

/// A line on which a match starts.
pub struct Found {
    pub line_start: usize,
    /// The first match on it. Empty, somewhere on the line, if the caller did not ask where.
    pub matched: Range<usize>,
}

impl Matcher {
    pub fn new(
        patterns: &[Vec<u8>],
        request: &SearchRequest,
        encoding: Option<&'static Encoding>,
    ) -> Result<Matcher> {
        if patterns.is_empty() || patterns.iter().any(Vec::is_empty) {
            return Err(Error::usage("the pattern is empty"));
        }
        if request.regex {
            let (syntax, sees_cr) = syntax::of_regexes(patterns, request)?;
            return Matcher::of_syntax(syntax, sees_cr, request);
        }
        let forms = Literal::forms_of(patterns, encoding);
        let has_uppercase = || forms.iter().any(Literal::has_uppercase);
        let ignore_case = request.ignore_case || request.smart_case && !has_uppercase();
        if !LiteralSet::suits(&forms, ignore_case) {
            return Matcher::of_syntax(syntax::of_literals(&forms, ignore_case), true, request);
        }
        let spans_lines = forms.iter().any(|form| form.lines.len() > 1);
        let (skips_ascii, engine) = if ignore_case {
            let set = CaselessSet::new(forms, request.word);
            (set.skips_ascii(), Engine::Caseless(set))
        } else {
            let set = LiteralSet::new(forms, request.word);
            (set.skips_ascii(), Engine::Literals(set))
        };
        Ok(Matcher { engine, spans_lines, sees_cr: true, skips_ascii })
    }

    fn of_syntax(syntax: Hir, sees_cr: bool, request: &SearchRequest) -> Result<Matcher> {
        let skips_ascii = syntax::needs_more_than_ascii(&syntax);
        let syntax = if request.word { syntax::as_word(syntax) } else { syntax };
        let regex = Regex::new(syntax).ok_or_else(|| {
            let code = if request.regex { ErrorCode::BadRegex } else { ErrorCode::Usage };
            Error::new(code, "the pattern is too large to compile; use fewer or smaller repetitions and patterns")
        })?;
        let spans_lines = regex.spans_lines;
        Ok(Matcher { engine: Engine::Regex(Box::new(regex)), spans_lines, sees_cr, skips_ascii })
    }

    pub fn needed(&self) -> Needed {
        match &self.engine {
            Engine::Literals(set) => set.required(),
            Engine::Caseless(set) => set.required(),
            Engine::Regex(regex) => regex.required.clone(),
        }
    }

    /// The first match that starts in `text[from..]`.
    pub fn find(&self, text: &[u8], from: usize, cache: &mut Cache) -> Option<Range<usize>> {
        let meter = &mut cache.meter;
        meter.spend(0)?;
        match &self.engine {
            Engine::Literals(set) => set.find(text, from, meter),
            Engine::Caseless(set) => set.find(text, from, &mut cache.folded, meter),
            Engine::Regex(regex) => regex.find(text, from, &mut cache.regex, meter),
        }
    }

    /// The part of a line, given without its LF, that matches are looked for in.
    pub fn searched_part<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.sees_cr { line } else { line.strip_suffix(b"\r").unwrap_or(line) }
    }

    /// Visits the matching lines in `lines`, a range of whole lines, while `visit` returns true.
    pub fn find_lines(
        &self,
        text: &[u8],
        lines: Range<usize>,
        locate: bool,
        cache: &mut Cache,
        mut visit: impl FnMut(Found) -> bool,
    ) {
        let text = &text[..lines.end];
        let (mut from, mut next_line) = (lines.start, lines.start);
        let by_line = match &self.engine {
            Engine::Regex(regex) if !self.spans_lines => {
                Some((regex, regex.prefilter_for(&text[lines])))
            }
            _ => None,
        };
        let mut is_near = false;
        while from < text.len() {
            let lead = match by_line {
                None => self.find(text, from, cache).map(|found| (found, Certainty::Match)),
                Some((_, Some(prefilter))) => prefilter
                    .find(text, from, &mut cache.meter)
                    .map(|at| (at..at, Certainty::Maybe)),
                Some((regex, None)) => regex
                    .next_end(text, from, is_near, &mut cache.regex, &mut cache.meter)
                    .map(|end| {
                        let is_sure = self.sees_cr || !text[..end].ends_with(b"\r");
                        (end..end, if is_sure { Certainty::Line } else { Certainty::Maybe })
                    }),
            };
            let Some((lead, certainty)) = lead else { return };
            is_near = lead.start - from < NEAR_BYTES;
            // Matches do not overlap, so one on a line that has its row still uses up its text.
            from = lead.end.max(lead.start + 1);
            if lead.start < next_line {
                continue;
            }
            let line_start = memrchr(b'\n', &text[next_line..lead.start])
                .map_or(next_line, |at| next_line + at + 1);
            if line_start == text.len() {
                return;
            }
            let line_end = line_end(text, lead.start);
            next_line = line_end + 1;
            if !self.spans_lines {
                from = next_line;
            }
            let matched = match certainty {
                Certainty::Match => Some(lead),
                Certainty::Line if !locate => Some(lead),
                _ => {
                    let line = self.searched_part(&text[line_start..line_end]);
                    self.find(line, 0, cache)
                        .map(|found| line_start + found.start..line_start + found.end)
                }
            };
            if matched.is_some_and(|matched| !visit(Found { line_start, matched })) {
                return;
            }
        }
    }
}

/// What the quickest sign of the next matching line says.
enum Certainty {
    /// This is the match.
    Match,
    /// This line has a match.
    Line,
    Maybe,
}
