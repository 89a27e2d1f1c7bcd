//! Finds the matching lines in a piece of a text, and cuts a large text into pieces for several threads.

use std::ops::Range;

use super::file::Searcher;
use crate::base::lines::{count_line_breaks, next_line_start};
use crate::base::request::Mode;
use crate::exec::ordered;
use crate::matcher::{Cache, Found};
use crate::read::{Buffer, Source, Text};
use crate::report::Hit;

/// What is matched between two looks at the clock. It stays in the CPU's cache for counting its lines.
const STRIDE_BYTES: usize = 128 << 10;

/// Below this size, a mapped file is searched in copies that fit the CPU's cache, which costs less than
/// mapping every page. Only its rows come from the mapping, and its lines are counted only if it has any.
const HUGE_BYTES: usize = 32 << 20;
const COPIED_PIECE_BYTES: usize = 240 << 10;
/// Copied on top, for the rest of the piece's last line.
const OVERHANG_BYTES: usize = 4 << 10;
const HUGE_PIECE_BYTES: usize = 2 << 20;

const MAX_WAITING_HITS: usize = 500_000;

#[derive(Default)]
pub struct Piece {
    /// Their lines count from 0 at the piece's start. Empty unless rows are wanted.
    pub hits: Vec<Hit>,
    pub count: u64,
    /// The start of the piece, as far as its line breaks were counted.
    pub counted: Range<usize>,
    pub line_breaks: u64,
    pub bytes_read: u64,
    pub is_cut_short: bool,
    pub is_other_encoding: bool,
}

/// A search of some whole lines of a text.
pub struct Scan<'a> {
    pub searcher: &'a Searcher<'a>,
    pub source: &'a Source,
    pub text: &'a Text<'a>,
    pub bytes: Range<usize>,
    /// More matching lines than this change nothing.
    pub limit: u64,
}

impl Scan<'_> {
    pub fn in_one_piece(&self, cache: &mut Cache) -> Piece {
        self.search(self.text, 0, self.bytes.clone(), cache)
    }

    /// Hands over the pieces in order, while `take` returns true.
    pub fn in_pieces(&self, take: impl FnMut(Piece) -> bool + Send) {
        ordered::run(self, self.bytes.clone().step_by(self.piece_bytes()), take);
    }

    fn is_huge(&self) -> bool {
        self.bytes.len() >= HUGE_BYTES
    }

    fn piece_bytes(&self) -> usize {
        if self.is_huge() { HUGE_PIECE_BYTES } else { COPIED_PIECE_BYTES }
    }

    /// Searches the lines that start in `piece`. `window` holds the text from `base` on, and starts at
    /// least a byte before the piece. None if it does not reach the end of the last of those lines.
    fn search_window(
        &self,
        window: &[u8],
        base: usize,
        piece: Range<usize>,
        cache: &mut Cache,
    ) -> Option<Piece> {
        let (from, to) = (piece.start - base, piece.end - base);
        let start = if piece.start == self.bytes.start {
            from
        } else {
            next_line_start(&window[..to], from)
        };
        let end = if start < to { next_line_start(window, to) } else { to };
        let is_whole = end < window.len() || base + end == self.bytes.end;
        is_whole.then(|| self.search(window, base, start..end, cache))
    }

    fn search_copy(&self, piece: Range<usize>, cache: &mut Cache) -> Option<Piece> {
        let window = piece.start.saturating_sub(1)..self.bytes.end.min(piece.end + OVERHANG_BYTES);
        let mut buffer = Buffer::default();
        let copy = self.source.part(&mut buffer, window.clone()).ok()?;
        self.search_window(&copy, window.start, piece, cache)
    }

    /// `lines` is a range of `window`. The piece's offsets are those in the text, `base` further on.
    fn search(&self, window: &[u8], base: usize, lines: Range<usize>, cache: &mut Cache) -> Piece {
        let Searcher { request, matcher, deadline, counts_other_encodings, .. } = *self.searcher;
        let (text, wants_rows) = (&window[..lines.end], request.mode == Mode::Matches);
        let mut start = lines.start;
        let mut piece = Piece { counted: base + start..base + start, ..Piece::default() };
        let count_lines_to = |piece: &mut Piece, offset: usize| {
            piece.line_breaks += count_line_breaks(&text[piece.counted.end - base..offset]);
            piece.counted.end = base + offset;
        };
        while start < lines.end && piece.count < self.limit {
            if start > lines.start && deadline.is_due() {
                piece.is_cut_short = true;
                break;
            }
            let end = if matcher.spans_lines {
                lines.end
            } else {
                next_line_start(text, start + STRIDE_BYTES)
            };
            let add = |Found { line_start, matched }| {
                if wants_rows {
                    count_lines_to(&mut piece, line_start);
                    let (line_start, matched) =
                        (base + line_start, base + matched.start..base + matched.end);
                    piece.hits.push(Hit { line: piece.line_breaks, line_start, matched });
                }
                piece.count += 1;
                piece.count < self.limit
            };
            let is_ascii =
                (matcher.skips_ascii || counts_other_encodings) && text[start..end].is_ascii();
            if !(is_ascii && matcher.skips_ascii) {
                matcher.find_lines(text, start..end, wants_rows, cache, add);
            }
            if wants_rows && self.is_huge() {
                count_lines_to(&mut piece, end);
            }
            // Only an empty answer has a use for this.
            if counts_other_encodings && !is_ascii && piece.count == 0 {
                piece.is_other_encoding |= simdutf8::basic::from_utf8(&text[start..end]).is_err();
            }
            piece.bytes_read += (end - start) as u64;
            start = end;
        }
        piece
    }
}

impl ordered::Job for Scan<'_> {
    type Task = usize;
    type Output = Piece;
    type Scratch = Cache;

    fn work(&self, from: usize, cache: &mut Cache, _: &mut Vec<usize>) -> Piece {
        if self.searcher.deadline.is_due() {
            return Piece { is_cut_short: true, ..Piece::default() };
        }
        let piece = from..self.bytes.end.min(from + self.piece_bytes());
        let prefers_copy = !self.is_huge() && self.text.is_mapped() && self.text.is_verbatim();
        let found = prefers_copy.then(|| self.search_copy(piece.clone(), cache)).flatten();
        let found = found
            .or_else(|| self.search_window(&self.text[..self.bytes.end], 0, piece.clone(), cache));
        if self.is_huge() {
            self.text.release(piece);
        }
        found.expect("the text holds all its lines")
    }

    fn weight(&self, piece: &Piece) -> f32 {
        (piece.count as f32 / self.limit as f32)
            .max(piece.hits.len() as f32 / MAX_WAITING_HITS as f32)
    }
}
