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
/// From this size on, what only a match would need is done piece by piece, in parallel, all the same.
const HUGE_BYTES: usize = 32 << 20;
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
        let mut counted_to = bytes.start;
        ordered::run(&scan, bytes.step_by(PIECE_BYTES), |piece| {
            let (counted, line_breaks) = (piece.counted.clone(), piece.line_breaks);
            if !counted.is_empty() || !piece.hits.is_empty() {
                // The piece's own start could lie before this only in a file that is being rewritten.
                first_line +=
                    count_line_breaks(text.get(counted_to..counted.start).unwrap_or_default());
                counted_to = counted.end;
            }
            self.add(piece, text, first_line, base, cache);
            first_line += line_breaks;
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
    /// The start of the piece, as far as its line breaks were counted.
    counted: Range<usize>,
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
        let mut start = lines.start;
        let mut piece = Piece { counted: start..start, ..Piece::default() };
        let count_lines_to = |piece: &mut Piece, offset: usize| {
            piece.line_breaks += count_line_breaks(&text[piece.counted.end..offset]);
            piece.counted.end = offset;
        };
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
            let is_ascii =
                (matcher.skips_ascii || counts_other_encodings) && text[start..end].is_ascii();
            if !(is_ascii && matcher.skips_ascii) {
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
            }
            if wants_rows && self.bytes.len() >= HUGE_BYTES {
                count_lines_to(&mut piece, end);
            }
            piece.is_other_encoding |= counts_other_encodings
                && !is_ascii
                && piece.count == 0
                && simdutf8::basic::from_utf8(&text[start..end]).is_err();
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
        if self.bytes.len() >= HUGE_BYTES {
            self.text.release(from..to);
        }
        piece
    }

    fn weight(&self, piece: &Piece) -> f32 {
        const MAX_WAITING_HITS: u64 = 500_000;
        (piece.count as f32 / self.limit as f32)
            .max(piece.hits.len() as f32 / MAX_WAITING_HITS as f32)
    }
}
