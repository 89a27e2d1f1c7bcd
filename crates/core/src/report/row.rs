//! Writes the record of a row: its place, its snippet, its submatches, its context and its details.

use std::ops::Range;

use super::records::{Records, append_string, escaped_length, saturate};
use super::snippet::Width;
use crate::base::lines::{count_line_breaks, line_end, lines_back};
use crate::base::request::SearchRequest;
use crate::matcher::{Cache, Found, Matcher, last_byte};

/// The most that JSON adds to the strings of a row, and of each of its parts.
const ROW_FRAMING: usize = 100;
const SUBMATCH_FRAMING: usize = 24;
const CONTEXT_FRAMING: usize = 30;
const POSITION_FRAMING: usize = 110;
const IDENTITY_FRAMING: usize = 48;
const GROUP_FRAMING: usize = 6;

const MAX_POSITIONS: usize = 100;

pub struct Hit {
    pub line: u64,
    pub found: Found,
}

/// Writes the rows of one file.
pub struct RowWriter<'a> {
    request: &'a SearchRequest,
    matcher: &'a Matcher,
    width: Width,
    /// Output repeats the path on each line.
    path_bytes: usize,
    /// The row's matches, as far as its snippet can reach.
    matches: Vec<Range<usize>>,
    /// The start and end of each in the snippet.
    offsets: Vec<usize>,
}

impl<'a> RowWriter<'a> {
    pub fn new(request: &'a SearchRequest, matcher: &'a Matcher, shown_path: &str) -> Self {
        let (width, path_bytes) =
            (Width::new(request.max_columns), escaped_length(shown_path.as_bytes()));
        RowWriter { request, matcher, width, path_bytes, matches: Vec::new(), offsets: Vec::new() }
    }

    pub fn write(&mut self, out: &mut Records, text: &[u8], hit: &Hit, cache: &mut Cache) {
        out.expect_rows();
        let Hit { line, found: ref found @ Found { line_start, ref matched } } = *hit;
        self.matches.clear();
        let (lines, shown) = if self.request.only_matching {
            self.matches.push(matched.clone());
            (matched.clone(), matched.clone())
        } else {
            if !self.request.invert {
                self.matcher.find_on_line(text, found, self.width.reach(), cache, |matched| {
                    self.matches.push(matched);
                    true
                });
            }
            let lines = line_start..line_end(text, last_byte(matched));
            (lines.clone(), self.shown_part(text, lines))
        };

        let place = |offset: usize| offset.clamp(shown.start, shown.end) - shown.start;
        self.offsets.clear();
        self.offsets.extend(self.matches.iter().flat_map(|it| [place(it.start), place(it.end)]));
        let focus = self.offsets.first_chunk().map(|&[start, end]| start..end);
        let (size, is_cut) =
            self.width.write(&mut out.text, &text[shown], focus, &mut self.offsets);
        let (column, submatches) = (matched.start - line_start + 1, self.offsets.len() / 2);
        out.numbers.extend([saturate(line), saturate(column as u64), size, submatches as u32]);
        out.numbers.extend(self.offsets.iter().map(|&offset| offset as u32));

        let mut framing = ROW_FRAMING + self.path_bytes + submatches * SUBMATCH_FRAMING;
        if self.request.has_context() {
            let next_line = line + count_line_breaks(&text[matched.start..lines.end]) + 1;
            let count = self.write_context(out, text, lines, next_line);
            framing += count * (CONTEXT_FRAMING + self.path_bytes);
        }
        if self.request.positions && is_cut && !self.request.invert && !self.request.only_matching {
            framing += POSITION_FRAMING * self.write_positions(out, text, found, cache);
        } else if self.request.positions {
            out.numbers.push(0);
        }
        if self.request.identifies {
            for matched in &self.matches[..submatches] {
                framing += self.write_identity(out, text, matched.clone(), cache);
            }
        }
        out.end_record(framing);
    }

    /// Some lines without their last line ending, and without their indent if that is to go.
    fn shown_part(&self, text: &[u8], Range { start, end }: Range<usize>) -> Range<usize> {
        let lines = &text[start..end];
        let is_indent = |byte: &&u8| self.request.trim && matches!(byte, b' ' | b'\t');
        start + lines.iter().take_while(is_indent).count()
            ..end - usize::from(lines.ends_with(b"\r"))
    }

    /// Returns the count of lines written.
    fn write_context(
        &self,
        out: &mut Records,
        text: &[u8],
        lines: Range<usize>,
        next_line: u64,
    ) -> usize {
        let header = out.numbers.len();
        out.numbers.extend([0, 0, saturate(next_line)]);
        let mut write_lines = |Range { mut start, end: text_end }: Range<usize>, limit: usize| {
            let mut count = 0;
            while count < limit && start < text_end {
                let end = line_end(text, start);
                let shown = &text[self.shown_part(text, start..end)];
                out.numbers.push(self.width.write(&mut out.text, shown, None, &mut Vec::new()).0);
                (start, count) = (end + 1, count + 1);
            }
            count
        };
        let SearchRequest { before, after, .. } = *self.request;
        let before = write_lines(lines_back(text, lines.start, before)..lines.start, before);
        let after = write_lines(lines.end + 1..text.len(), after);
        out.numbers[header..][..2].copy_from_slice(&[before as u32, after as u32]);
        before + after
    }

    /// Where the matches lie in a line that its snippet does not hold. Returns how many were written.
    fn write_positions(
        &self,
        out: &mut Records,
        text: &[u8],
        found: &Found,
        cache: &mut Cache,
    ) -> usize {
        let header = out.numbers.len();
        out.numbers.push(0);
        let (mut count, mut counted_to, mut units) = (0, found.line_start, 0);
        self.matcher.find_on_line(text, found, usize::MAX, cache, |matched| {
            count += 1;
            for offset in
                [matched.start, matched.end].into_iter().filter(|_| count <= MAX_POSITIONS)
            {
                units += utf16_length(&text[counted_to..offset]);
                counted_to = offset;
                out.numbers
                    .extend([offset - found.line_start, units].map(|it| saturate(it as u64 + 1)));
            }
            count <= MAX_POSITIONS
        });
        let written = count.min(MAX_POSITIONS);
        out.numbers[header] = (written << 1 | usize::from(count > written)) as u32;
        written
    }

    /// Returns its framing.
    fn write_identity(
        &self,
        out: &mut Records,
        text: &[u8],
        matched: Range<usize>,
        cache: &mut Cache,
    ) -> usize {
        let identity = self.matcher.identify(text, matched, cache);
        let (pattern, groups) = identity.map_or((0, Vec::new()), |it| (it.pattern + 1, it.groups));
        out.numbers.extend([pattern as u32, groups.len() as u32]);
        for (key, captured) in &groups {
            out.numbers.push(append_string(&mut out.text, key));
            out.numbers.push(
                self.width.write(&mut out.text, &text[captured.clone()], None, &mut Vec::new()).0,
            );
        }
        IDENTITY_FRAMING + groups.len() * GROUP_FRAMING
    }
}

/// Each character of UTF-8 has one byte that continues none, and those of four bytes take two units.
fn utf16_length(text: &[u8]) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.iter().map(|&byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}
