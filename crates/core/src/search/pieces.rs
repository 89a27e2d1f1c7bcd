//! Finds the matching lines in a piece of a text, and cuts a large text into pieces for several threads.

use std::ops::Range;

use crate::base::lines::{count_line_breaks, next_line_start};
use crate::base::request::SearchRequest;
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
    /// Until it is handed over, their lines count from 0 at the piece's start.
    pub hits: Vec<Hit>,
    pub count: u64,
    /// The start of the piece, as far as its line breaks were counted.
    counted: Range<usize>,
    line_breaks: u64,
    pub bytes_read: u64,
    pub is_cut_short: bool,
    pub is_other_encoding: bool,
}

/// More than this changes nothing.
#[derive(Clone, Copy)]
pub struct Limits {
    pub count: u64,
    /// How many of those that are counted are also located.
    pub hits: u64,
}

/// How lines are searched, whichever file they are in.
#[derive(Clone, Copy)]
pub struct Seeker<'a> {
    pub matcher: &'a Matcher,
    counted: Counted,
    counts_other_encodings: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Counted {
    MatchingLines,
    OtherLines,
    Matches,
}

impl<'a> Seeker<'a> {
    pub fn new(
        matcher: &'a Matcher,
        request: &SearchRequest,
        counts_other_encodings: bool,
    ) -> Self {
        let counted = match request {
            SearchRequest { invert: true, .. } => Counted::OtherLines,
            SearchRequest { only_matching: true, .. } => Counted::Matches,
            _ => Counted::MatchingLines,
        };
        Seeker { matcher, counted, counts_other_encodings }
    }

    /// None if time ran out first.
    pub fn finds_any(
        &self,
        window: &Window,
        deadline: &Deadline,
        cache: &mut Cache,
    ) -> Option<bool> {
        let (seeker, limits) =
            (Seeker { counts_other_encodings: false, ..*self }, Limits { count: 1, hits: 0 });
        let verdict =
            |piece: Piece| (piece.count > 0 || !piece.is_cut_short).then_some(piece.count > 0);
        if let Some(piece) = seeker.in_one_piece(window, limits, deadline, cache) {
            return verdict(piece);
        }
        let mut found = Some(false);
        seeker.in_pieces(window, limits, deadline, |piece| {
            found = verdict(piece);
            found == Some(false)
        });
        found
    }

    /// None for a window that is worth sharing among threads.
    pub fn in_one_piece(
        &self,
        window: &Window,
        limits: Limits,
        deadline: &Deadline,
        cache: &mut Cache,
    ) -> Option<Piece> {
        let scan = Scan::new(self, window, limits, deadline);
        ((scan.bytes.len() as u64) < LARGE_FILE_BYTES || self.matcher.spans_lines).then(|| {
            scan.search(window.text, 0, scan.bytes.clone(), cache).numbered(window.lines.first_line)
        })
    }

    /// Hands over the pieces in order, while `take` returns true.
    pub fn in_pieces(
        &self,
        window: &Window,
        limits: Limits,
        deadline: &Deadline,
        mut take: impl FnMut(Piece) -> bool + Send,
    ) {
        let scan = Scan::new(self, window, limits, deadline);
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
    limits: Limits,
    deadline: &'a Deadline,
}

impl<'a> Scan<'a> {
    fn new(seeker: &'a Seeker, window: &'a Window, limits: Limits, deadline: &'a Deadline) -> Self {
        Scan { seeker, window, bytes: window.lines.bytes.clone(), limits, deadline }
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
        let (Seeker { matcher, counted, counts_other_encodings }, limits) =
            (*self.seeker, self.limits);
        let text = &part[..lines.end];
        let mut start = lines.start;
        let mut piece = Piece { counted: base + start..base + start, ..Piece::default() };
        let count_lines_to = |piece: &mut Piece, offset: usize| {
            piece.line_breaks += count_line_breaks(&text[piece.counted.end - base..offset]);
            piece.counted.end = base + offset;
        };
        while start < lines.end && piece.count < limits.count && !piece.is_cut_short {
            if start > lines.start && self.deadline.is_due() {
                piece.is_cut_short = true;
                break;
            }
            let end = if matcher.spans_lines {
                lines.end
            } else {
                next_line_start(text, start + STRIDE_BYTES)
            };
            let wants_hits = piece.count < limits.hits;
            let add = |Found { line_start, matched }| {
                if piece.count < limits.hits {
                    count_lines_to(&mut piece, line_start);
                    let found = Found {
                        line_start: base + line_start,
                        matched: base + matched.start..base + matched.end,
                    };
                    piece.hits.push(Hit { line: piece.line_breaks, found });
                }
                piece.count += 1;
                piece.count < limits.count
            };
            let is_ascii =
                (matcher.skips_ascii || counts_other_encodings) && text[start..end].is_ascii();
            match counted {
                Counted::OtherLines => matcher.find_other_lines(text, start..end, cache, add),
                _ if is_ascii && matcher.skips_ascii => {}
                Counted::MatchingLines => {
                    matcher.find_lines(text, start..end, wants_hits, cache, add)
                }
                Counted::Matches => matcher.find_each(text, start..end, cache, add),
            }
            if wants_hits && self.is_huge() {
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
        (piece.count as f32 / self.limits.count as f32)
            .max(piece.hits.len() as f32 / MAX_WAITING_HITS as f32)
    }
}
