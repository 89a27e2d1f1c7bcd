//! From matches to lines: those that have one, those that have none, and the matches on each.
//!
//! Invariant: a line has a match if one starts on it, and matches do not overlap.

use std::ops::Range;

use memchr::memrchr;

use super::compiled::{Cache, Engine, Matcher};
use super::identifier::Identity;
use crate::base::lines::{line_end, lines_back};

/// Matches this close together count as near each other.
const NEAR_BYTES: usize = 2 << 10;

/// A line on which a match starts.
pub struct Found {
    pub line_start: usize,
    /// The first match on it. Empty, somewhere on the line, if the caller did not ask where.
    pub matched: Range<usize>,
}

/// What the quickest sign of the next matching line says.
enum Certainty {
    /// This is the match.
    Match,
    /// This line has a match.
    Line,
    Maybe,
}

impl Matcher {
    /// Visits the matching lines in `lines`, a range of whole lines, while `visit` returns true.
    pub fn find_lines(
        &self,
        text: &[u8],
        lines: Range<usize>,
        locate: bool,
        cache: &mut Cache,
        mut visit: impl FnMut(Found) -> bool,
    ) {
        self.each_line(text, lines, locate, cache, |found, _| visit(found));
    }

    fn each_line(
        &self,
        text: &[u8],
        lines: Range<usize>,
        locate: bool,
        cache: &mut Cache,
        mut visit: impl FnMut(Found, &mut Cache) -> bool,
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
            if matched.is_some_and(|matched| !visit(Found { line_start, matched }, cache)) {
                return;
            }
        }
    }

    /// Likewise for the lines that no match touches. Their `matched` is empty, at their start.
    pub fn find_other_lines(
        &self,
        text: &[u8],
        lines: Range<usize>,
        cache: &mut Cache,
        mut visit: impl FnMut(Found) -> bool,
    ) {
        let (text, mut next_line, mut goes_on) = (&text[..lines.end], lines.start, true);
        let mut pass = |touched: Range<usize>| {
            while goes_on && next_line < touched.start {
                goes_on = visit(Found { line_start: next_line, matched: next_line..next_line });
                next_line = line_end(text, next_line) + 1;
            }
            next_line = next_line.max(line_end(text, last_byte(&touched)) + 1);
            goes_on
        };
        if self.spans_lines {
            let mut from = lines.start;
            while from < text.len()
                && let Some(found) = self.find(text, from, cache)
                && pass(lines_back(text, found.start, 0)..found.end)
            {
                from = found.end.max(found.start + 1);
            }
        } else {
            self.find_lines(text, lines, false, cache, |it| pass(it.line_start..it.line_start));
        }
        // Lines that were not searched are not known to lack a match.
        if !cache.was_interrupted() {
            pass(text.len()..text.len());
        }
    }

    /// Likewise for each match that is not empty.
    pub fn find_each(
        &self,
        text: &[u8],
        lines: Range<usize>,
        cache: &mut Cache,
        mut visit: impl FnMut(Found) -> bool,
    ) {
        let text = &text[..lines.end];
        self.each_line(text, lines, true, cache, |first, cache| {
            let (line_start, mut goes_on) = (first.line_start, true);
            self.find_on_line(text, &first, usize::MAX, cache, |matched| {
                goes_on = matched.is_empty() || visit(Found { line_start, matched });
                goes_on
            });
            goes_on
        });
    }

    /// Visits the matches that start on a line, from its first on, while `visit` returns true. None is looked
    /// for that starts more than `reach` bytes after the first.
    pub fn find_on_line(
        &self,
        text: &[u8],
        Found { line_start, matched }: &Found,
        reach: usize,
        cache: &mut Cache,
        mut visit: impl FnMut(Range<usize>) -> bool,
    ) {
        let end = line_end(text, matched.start);
        let text = match self.spans_lines {
            true => text,
            false => &text[..line_start + self.searched_part(&text[*line_start..end]).len()],
        };
        let last_start = end.min(text.len()).min(matched.start.saturating_add(reach));
        let (mut next, mut last_end) = (Some(matched.clone()), None);
        while let Some(found) = next.filter(|found| found.start <= last_start) {
            let from = found.end.max(found.start + 1);
            // An empty match right behind another is not one.
            let is_match = !(found.is_empty() && last_end == Some(found.end));
            last_end = Some(found.end);
            if is_match && !visit(found) || from > last_start {
                return;
            }
            next = self.find(text, from, cache);
        }
    }

    /// Whether some line in `lines` has a match of this matcher, and none of `other`.
    pub fn finds_more_than(
        &self,
        other: &Matcher,
        text: &[u8],
        lines: Range<usize>,
        [cache, others_cache]: [&mut Cache; 2],
    ) -> bool {
        let mut is_shared = true;
        self.find_lines(text, lines, false, cache, |Found { line_start, .. }| {
            let end = line_end(text, line_start);
            let found = match other.spans_lines {
                true => other.find(text, line_start, others_cache).filter(|it| it.start <= end),
                false => other.find(other.searched_part(&text[line_start..end]), 0, others_cache),
            };
            is_shared = found.is_some();
            is_shared
        });
        !is_shared && !others_cache.was_interrupted()
    }

    /// None unless the request asked for it.
    pub fn identify(
        &self,
        text: &[u8],
        matched: Range<usize>,
        cache: &mut Cache,
    ) -> Option<Identity> {
        self.identifier.as_ref()?.identify(text, matched, &mut cache.meter)
    }
}

/// The last byte of a match, or where it lies if it is empty.
pub fn last_byte(matched: &Range<usize>) -> usize {
    matched.end.saturating_sub(1).max(matched.start)
}
