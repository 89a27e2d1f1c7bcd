//! Numbers the matching lines of one file, and writes their rows.

use std::ops::Range;

use super::file::Searcher;
use super::pieces::{Piece, Scan};
use crate::base::lines::count_line_breaks;
use crate::base::request::Mode;
use crate::matcher::Cache;
use crate::read::{MAP_FROM_BYTES, Source, Text};
use crate::report::{Records, RowWriter};

/// Whole lines of a text.
pub struct Region {
    pub bytes: Range<usize>,
    pub first_line: u64,
}

/// What has been found in one file so far.
pub struct Findings<'a> {
    searcher: &'a Searcher<'a>,
    source: &'a Source,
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
        source: &'a Source,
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
            source,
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
            source: self.source,
            text,
            bytes: bytes.clone(),
            limit: self.limit - self.count,
        };
        if (bytes.len() as u64) < MAP_FROM_BYTES || self.searcher.matcher.spans_lines {
            let piece = scan.in_one_piece(cache);
            return self.add(piece, text, first_line, base, cache);
        }
        let mut counted_to = bytes.start;
        scan.in_pieces(|piece| {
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
