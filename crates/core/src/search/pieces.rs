//! Finds the matching lines in a piece of a text, and cuts a large text into pieces for several threads.

use std::ops::Range;

use crate::base::lines::{count_line_breaks, next_line_start};
use crate::exec::{Deadline, ordered};
use crate::matcher::{Cache, Found, Matcher};
use crate::read::{Buffer, LARGE_FILE_BYTES, Window};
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
    /// Empty unless rows are wanted. Until it is handed over, their lines count from 0 at the piece's start.
    pub hits: Vec<Hit>,
    pub count: u64,
    /// The start of the piece, as far as its line breaks were counted.
    counted: Range<usize>,
    line_breaks: u64,
    pub bytes_read: u64,
    pub is_cut_short: bool,
    pub is_other_encoding: bool,
}

/// How lines are searched, whichever file they are in.
pub struct Seeker<'a> {
    pub matcher: &'a Matcher,
    pub wants_rows: bool,
    pub counts_other_encodings: bool,
}

impl Seeker<'_> {
    /// Finds up to `limit` matching lines. None for a window that is worth sharing among threads.
    pub fn in_one_piece(
        &self,
        window: &Window,
        limit: u64,
        deadline: &Deadline,
        cache: &mut Cache,
    ) -> Option<Piece> {
        let scan = Scan::new(self, window, limit, deadline);
        ((scan.bytes.len() as u64) < LARGE_FILE_BYTES || self.matcher.spans_lines).then(|| {
            scan.search(window.text, 0, scan.bytes.clone(), cache).numbered(window.lines.first_line)
        })
    }

    /// Hands over the pieces in order, while `take` returns true.
    pub fn in_pieces(
        &self,
        window: &Window,
        limit: u64,
        deadline: &Deadline,
        mut take: impl FnMut(Piece) -> bool + Send,
    ) {
        let scan = Scan::new(self, window, limit, deadline);
        let (mut counted_to, mut first_line) = (scan.bytes.start, window.lines.first_line);
        ordered::run(&scan, scan.bytes.clone().step_by(scan.piece_bytes()), |piece| {
            if !piece.counted.is_empty() || !piece.hits.is_empty() {
                // The piece's own start could lie before this only in a file that is being rewritten.
                let between = window.text.get(counted_to..piece.counted.start);
                first_line += count_line_breaks(between.unwrap_or_default());
                counted_to = piece.counted.end;
            }
            let piece = piece.numbered(first_line);
            first_line += piece.line_breaks;
            take(piece)
        });
    }
}

impl Piece {
    fn numbered(mut self, first_line: u64) -> Piece {
        self.hits.iter_mut().for_each(|hit| hit.line += first_line);
        self
    }
}

/// A search of one window.
struct Scan<'a> {
    seeker: &'a Seeker<'a>,
    window: &'a Window<'a>,
    bytes: Range<usize>,
    /// More matching lines than this change nothing.
    limit: u64,
    deadline: &'a Deadline,
}

impl<'a> Scan<'a> {
    fn new(seeker: &'a Seeker, window: &'a Window, limit: u64, deadline: &'a Deadline) -> Self {
        Scan { seeker, window, bytes: window.lines.bytes.clone(), limit, deadline }
    }

    fn is_huge(&self) -> bool {
        self.bytes.len() >= HUGE_BYTES
    }

    fn piece_bytes(&self) -> usize {
        if self.is_huge() { HUGE_PIECE_BYTES } else { COPIED_PIECE_BYTES }
    }

    /// Searches the lines that start in `piece`. `part` holds the text from `base` on, and starts at
    /// least a byte before the piece. None if it does not reach the end of the last of those lines.
    fn search_part(
        &self,
        part: &[u8],
        base: usize,
        piece: Range<usize>,
        cache: &mut Cache,
    ) -> Option<Piece> {
        let (from, to) = (piece.start - base, piece.end - base);
        let start =
            if piece.start == self.bytes.start { from } else { next_line_start(&part[..to], from) };
        let end = if start < to { next_line_start(part, to) } else { to };
        let is_whole = end < part.len() || base + end == self.bytes.end;
        is_whole.then(|| self.search(part, base, start..end, cache))
    }

    fn search_copy(&self, piece: Range<usize>, cache: &mut Cache) -> Option<Piece> {
        let part = piece.start.saturating_sub(1)..self.bytes.end.min(piece.end + OVERHANG_BYTES);
        let mut buffer = Buffer::default();
        let copy = self.window.copy(part.clone(), &mut buffer)?;
        self.search_part(copy, part.start, piece, cache)
    }

    /// `lines` is a range of `part`. The piece's offsets are those in the text, `base` further on.
    fn search(&self, part: &[u8], base: usize, lines: Range<usize>, cache: &mut Cache) -> Piece {
        let Seeker { matcher, wants_rows, counts_other_encodings } = *self.seeker;
        let text = &part[..lines.end];
        let mut start = lines.start;
        let mut piece = Piece { counted: base + start..base + start, ..Piece::default() };
        let count_lines_to = |piece: &mut Piece, offset: usize| {
            piece.line_breaks += count_line_breaks(&text[piece.counted.end - base..offset]);
            piece.counted.end = base + offset;
        };
        while start < lines.end && piece.count < self.limit && !piece.is_cut_short {
            if start > lines.start && self.deadline.is_due() {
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
            piece.is_cut_short = cache.was_interrupted();
            start = end;
        }
        piece
    }
}

impl ordered::Job for Scan<'_> {
    type Task = usize;
    type Output = Piece;
    type Scratch = Cache;

    fn scratch(&self) -> Cache {
        Cache::new(self.deadline.clone())
    }

    fn work(
        &self,
        from: usize,
        cache: &mut Cache,
        _: &mut Vec<usize>,
        _: ordered::Turn<Piece>,
    ) -> Piece {
        if self.deadline.is_due() {
            return Piece { is_cut_short: true, ..Piece::default() };
        }
        let (piece, text) = (from..self.bytes.end.min(from + self.piece_bytes()), self.window.text);
        let found = (!self.is_huge()).then(|| self.search_copy(piece.clone(), cache)).flatten();
        let found =
            found.or_else(|| self.search_part(&text[..self.bytes.end], 0, piece.clone(), cache));
        if self.is_huge() {
            self.window.release(piece);
        }
        found.expect("the text holds all its lines")
    }

    fn weight(&self, piece: &Piece) -> f32 {
        (piece.count as f32 / self.limit as f32)
            .max(piece.hits.len() as f32 / MAX_WAITING_HITS as f32)
    }
}
