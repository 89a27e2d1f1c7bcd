//! Finds and numbers the matching lines of one text. A large one is shared out among threads.

use std::ops::Range;

use super::file::Searcher;
use crate::matcher::{Cache, Found, count_line_breaks, next_line_start};
use crate::ordered;
use crate::read::Text;
use crate::report::{Hit, Records, RowWriter};
use crate::request::Mode;

/// What one thread takes of a large text at a time.
const PIECE_BYTES: usize = 2 << 20;
/// What is matched between two looks at the clock. It stays in the CPU's cache for counting its lines.
const STRIDE_BYTES: usize = 128 << 10;

/// Whole lines of a text.
pub struct Region {
    pub bytes: Range<usize>,
    pub first_line: u64,
}

/// What has been found in one file so far.
pub struct Findings<'a> {
    searcher: &'a Searcher<'a>,
    path: &'a [u8],
    records: &'a mut Records,
    writer: Option<RowWriter<'a>>,
    /// Which of the file's rows get a record.
    written: Range<u64>,
    /// More matching lines than this change nothing.
    limit: u64,
    pub count: u64,
    pub bytes_read: u64,
    pub is_cut_short: bool,
    pub is_other_encoding: bool,
}

impl<'a> Findings<'a> {
    pub fn new(
        searcher: &'a Searcher,
        path: &'a [u8],
        unwritten: u64,
        records: &'a mut Records,
    ) -> Self {
        let request = searcher.request;
        let max_count = request.max_count.unwrap_or(u64::MAX - 1);
        // One more than is wanted shows that there are more.
        let limit = 1 + match request.mode {
            Mode::Matches => max_count.min(request.offset + request.max),
            Mode::Count => max_count,
            Mode::Files | Mode::List => 0,
        };
        Findings {
            searcher,
            path,
            records,
            writer: None,
            written: unwritten..max_count,
            limit,
            count: 0,
            bytes_read: 0,
            is_cut_short: false,
            is_other_encoding: false,
        }
    }

    /// Regions come in order. `text` starts `base` bytes into the file.
    pub fn search(&mut self, text: &Text, region: Region, base: usize, cache: &mut Cache) {
        let Region { bytes, mut first_line } = region;
        if !self.wants_more() {
            return;
        }
        let scan = Scan {
            searcher: self.searcher,
            text,
            bytes: bytes.clone(),
            limit: self.limit - self.count,
        };
        if bytes.len() <= PIECE_BYTES || self.searcher.matcher.spans_lines {
            let piece = scan.search(bytes, cache);
            return self.add(piece, text, first_line, base, cache);
        }
        ordered::run(&scan, bytes.step_by(PIECE_BYTES), |piece| {
            let next_line = first_line + piece.line_breaks;
            self.add(piece, text, first_line, base, cache);
            first_line = next_line;
            self.wants_more()
        });
    }

    fn wants_more(&self) -> bool {
        self.count < self.limit && !self.is_cut_short
    }

    fn add(&mut self, piece: Piece, text: &[u8], first_line: u64, base: usize, cache: &mut Cache) {
        let Searcher { request, matcher, site, .. } = self.searcher;
        for (row, mut hit) in (self.count..self.limit).zip(piece.hits) {
            if self.written.contains(&row)
                && self.records.output_bytes() <= request.max_output_bytes
            {
                hit.line += first_line;
                let writer = self
                    .writer
                    .get_or_insert_with(|| RowWriter::new(request, matcher, &site.show(self.path)));
                writer.write(self.records, text, base, &hit, cache);
            }
        }
        self.count = self.limit.min(self.count + piece.count);
        self.bytes_read += piece.bytes_read;
        self.is_cut_short |= piece.is_cut_short;
        self.is_other_encoding |= piece.is_other_encoding;
    }
}

#[derive(Default)]
struct Piece {
    /// Their lines count from 0 at the piece's start. Empty unless rows are wanted.
    hits: Vec<Hit>,
    count: u64,
    /// Those of the whole piece, unless it is the last.
    line_breaks: u64,
    bytes_read: u64,
    is_cut_short: bool,
    is_other_encoding: bool,
}

struct Scan<'a> {
    searcher: &'a Searcher<'a>,
    text: &'a Text<'a>,
    bytes: Range<usize>,
    limit: u64,
}

impl Scan<'_> {
    fn search(&self, lines: Range<usize>, cache: &mut Cache) -> Piece {
        let Searcher { request, matcher, stop, counts_other_encodings, .. } = *self.searcher;
        let (text, wants_rows) = (&self.text[..lines.end], request.mode == Mode::Matches);
        let mut piece = Piece::default();
        let (mut start, mut counted_to) = (lines.start, lines.start);
        while start < lines.end && piece.count < self.limit {
            if start > lines.start && stop.is_due() {
                piece.is_cut_short = true;
                break;
            }
            let end = if matcher.spans_lines {
                lines.end
            } else {
                next_line_start(text, start + STRIDE_BYTES)
            };
            let mut count_lines_to = |piece: &mut Piece, offset: usize| {
                piece.line_breaks += count_line_breaks(&text[counted_to..offset]);
                counted_to = offset;
            };
            matcher.find_lines(
                text,
                start..end,
                wants_rows,
                cache,
                |Found { line_start, matched }| {
                    if wants_rows {
                        count_lines_to(&mut piece, line_start);
                        piece.hits.push(Hit { line: piece.line_breaks, line_start, matched });
                    }
                    piece.count += 1;
                    piece.count < self.limit
                },
            );
            if wants_rows && lines.end < self.bytes.end {
                count_lines_to(&mut piece, end);
            }
            piece.is_other_encoding |=
                counts_other_encodings && simdutf8::basic::from_utf8(&text[start..end]).is_err();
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

    /// A piece is the lines that start in it.
    fn work(&self, from: usize, cache: &mut Cache, _: &mut Vec<usize>) -> Piece {
        if self.searcher.stop.is_due() {
            return Piece { is_cut_short: true, ..Piece::default() };
        }
        let to = self.bytes.end.min(from + PIECE_BYTES);
        let start =
            if from == self.bytes.start { from } else { next_line_start(&self.text[..to], from) };
        let end = if start < to { next_line_start(&self.text[..self.bytes.end], to) } else { to };
        let piece = self.search(start..end, cache);
        self.text.release(from..to);
        piece
    }

    fn weight(&self, piece: &Piece) -> f32 {
        const MAX_WAITING_HITS: u64 = 500_000;
        (piece.count as f32 / self.limit as f32)
            .max(piece.hits.len() as f32 / MAX_WAITING_HITS as f32)
    }
}
