//! Writes the record of a row: its place, its snippet, its submatches and its context.

use std::ops::Range;

use memchr::memrchr;

use super::records::{Records, escaped_length, saturate};
use super::snippet;
use crate::base::lines::{count_line_breaks, line_end};
use crate::base::request::SearchRequest;
use crate::matcher::{Cache, Matcher};

/// The most that JSON adds to the strings of a row, a submatch and a line of context.
const ROW_FRAMING: usize = 100;
const SUBMATCH_FRAMING: usize = 24;
const CONTEXT_FRAMING: usize = 30;

pub struct Hit {
    pub line: u64,
    pub line_start: usize,
    pub matched: Range<usize>,
}

/// Writes the rows of one file.
pub struct RowWriter<'a> {
    request: &'a SearchRequest,
    matcher: &'a Matcher,
    /// Output repeats the path on each line.
    path_bytes: usize,
    /// The start and end of each submatch.
    offsets: Vec<usize>,
}

impl<'a> RowWriter<'a> {
    pub fn new(request: &'a SearchRequest, matcher: &'a Matcher, shown_path: &str) -> Self {
        RowWriter {
            request,
            matcher,
            path_bytes: escaped_length(shown_path.as_bytes()),
            offsets: Vec::new(),
        }
    }

    pub fn write(&mut self, out: &mut Records, text: &[u8], hit: &Hit, cache: &mut Cache) {
        out.expect_rows();
        let Hit { line, line_start, ref matched } = *hit;
        let end = line_end(text, matched.end.saturating_sub(1).max(matched.start));
        let lines = without_cr(&text[line_start..end]);
        let place = |offset: usize| (offset - line_start).min(lines.len());

        self.find_submatches(text, hit, end, cache);
        self.offsets.iter_mut().for_each(|offset| *offset = place(*offset));
        let focus = place(matched.start)..place(matched.end);
        let size = snippet::write(&mut out.text, lines, Some(focus), &mut self.offsets);
        let (column, submatches) = (matched.start - line_start + 1, self.offsets.len() / 2);
        out.numbers.extend([saturate(line), saturate(column as u64), size, submatches as u32]);
        out.numbers.extend(self.offsets.iter().map(|&offset| offset as u32));

        let mut framing = ROW_FRAMING + self.path_bytes + submatches * SUBMATCH_FRAMING;
        if self.request.has_context() {
            let next_line = line + count_line_breaks(&text[matched.start..end]) + 1;
            let count = self.write_context(out, text, line_start..end, next_line);
            framing += count * (CONTEXT_FRAMING + self.path_bytes);
        }
        out.end_record(framing);
    }

    /// Finds those that start on the hit's line, as far as a snippet can reach.
    fn find_submatches(&mut self, text: &[u8], hit: &Hit, lines_end: usize, cache: &mut Cache) {
        let first_line_end =
            if self.matcher.spans_lines { line_end(text, hit.line_start) } else { lines_end };
        let last_start = first_line_end.min(hit.matched.start + snippet::MAX_BYTES);
        let searched = match self.matcher.spans_lines {
            true => text,
            false => {
                &text[..hit.line_start
                    + self.matcher.searched_part(&text[hit.line_start..lines_end]).len()]
            }
        };
        self.offsets.clear();
        let mut next = Some(hit.matched.clone());
        while let Some(found) = next.filter(|found| found.start <= last_start) {
            // An empty match right behind another is not one.
            if !(found.is_empty() && self.offsets.last() == Some(&found.end)) {
                self.offsets.extend([found.start, found.end]);
            }
            let from = found.end.max(found.start + 1);
            next = (from <= last_start.min(searched.len()))
                .then(|| self.matcher.find(searched, from, cache))
                .flatten();
        }
    }

    /// Returns the count of lines written.
    fn write_context(
        &self,
        out: &mut Records,
        text: &[u8],
        lines: Range<usize>,
        next_line: u64,
    ) -> usize {
        let (mut start, mut before) = (lines.start, 0);
        while before < self.request.before && start > 0 {
            start = memrchr(b'\n', &text[..start - 1]).map_or(0, |at| at + 1);
            before += 1;
        }
        let header = out.numbers.len();
        out.numbers.extend([before as u32, 0, saturate(next_line)]);
        let mut write_lines = |mut start: usize, limit: usize| {
            let mut count = 0;
            while count < limit && start < text.len() {
                let end = line_end(text, start);
                let size = snippet::write(
                    &mut out.text,
                    without_cr(&text[start..end]),
                    None,
                    &mut Vec::new(),
                );
                out.numbers.push(size);
                (start, count) = (end + 1, count + 1);
            }
            count
        };
        let (before, after) =
            (write_lines(start, before), write_lines(lines.end + 1, self.request.after));
        out.numbers[header..][..2].copy_from_slice(&[before as u32, after as u32]);
        before + after
    }
}

fn without_cr(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}
