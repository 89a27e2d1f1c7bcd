//! Finding and counting lines. A line ends at its LF, or at the end of the text.

use std::ops::Range;

use memchr::memchr;

/// Where the line that holds `at` ends: at its LF, or at the end of the text.
pub fn line_end(text: &[u8], at: usize) -> usize {
    memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length)
}

pub fn count_line_breaks(text: &[u8]) -> u64 {
    bytecount::count(text, b'\n') as u64
}

/// The first start of a line from `at` on, or the end of the text. `at` is not 0.
pub fn next_line_start(text: &[u8], at: usize) -> usize {
    if at >= text.len() { text.len() } else { text.len().min(line_end(text, at - 1) + 1) }
}

/// Whole lines of a text.
#[derive(Clone)]
pub struct Region {
    pub bytes: Range<usize>,
    /// Counts from 1.
    pub first_line: u64,
}

/// The start of the line that lies `count` lines before the line start `at`, or of the text.
pub fn lines_back(text: &[u8], at: usize, count: usize) -> usize {
    memchr::memrchr_iter(b'\n', &text[..at]).nth(count).map_or(0, |line_break| line_break + 1)
}
