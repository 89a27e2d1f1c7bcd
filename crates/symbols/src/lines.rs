//! Line numbers for offsets that come in any order.

use std::ops::Range;

const BLOCK_BYTES: usize = 4096;

pub struct Lines<'a> {
    text: &'a [u8],
    /// The line on which each block starts, counted only as far as has been asked.
    block_starts: Vec<u64>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, block_starts: vec![1] }
    }

    /// The first line and the last.
    pub fn numbers(&mut self, range: &Range<usize>) -> (u64, u64) {
        (self.number_at(range.start), self.number_at(range.end.max(range.start + 1) - 1))
    }

    pub fn number_at(&mut self, offset: usize) -> u64 {
        let block = offset / BLOCK_BYTES;
        for known in self.block_starts.len() - 1..block {
            let bytes = &self.text[known * BLOCK_BYTES..][..BLOCK_BYTES];
            self.block_starts.push(self.block_starts[known] + breaks(bytes));
        }
        self.block_starts[block] + breaks(&self.text[block * BLOCK_BYTES..offset])
    }
}

fn breaks(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// The offset of the first line feed at or after `from`, else the end of the text.
pub fn line_end(text: &[u8], from: usize) -> usize {
    memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |distance| from + distance)
}

/// The start of the line that holds `offset`.
pub fn line_start(text: &[u8], offset: usize) -> usize {
    memchr::memrchr(b'\n', &text[..offset]).map_or(0, |line_feed| line_feed + 1)
}
