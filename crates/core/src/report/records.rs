//! Rows, already in the layout in which they cross to JavaScript, where `src/results/cursor.ts` reads them.
//!
//! Strings lie end to end in `text`, as UTF-8, and `numbers` gives each one's size code. For each file it holds:
//!
//! - a list of files: the path. Counts: the path and the count.
//! - rows: the path and the row count, then for each row its line, column, text and submatch count, and each
//!   submatch's start and end in UTF-16 units.
//!   - With context: the counts of lines before and after, the number of the first line after, and those lines.
//!   - With positions: their count, above a bit that is set if there are more. Then for each its start and
//!     its end, each as a column in bytes and one in UTF-16 units.
//!   - If it identifies, for each submatch: 0 or its pattern's number from 1, and a count of groups, each a key and a text.
//!   - With symbols: 0, or the symbol's first and last line, its kind and its name.

use std::ops::Range;

use bstr::ByteSlice;
use smallvec::SmallVec;

use super::outbox::Parcel;

/// Room for a file's usual number of rows, which would otherwise be moved at each doubling.
const USUAL_TEXT_BYTES: usize = 480;

#[derive(Default)]
pub struct Records {
    pub text: Vec<u8>,
    /// Most files have a row or two, and an allocation that another thread frees is dear.
    pub numbers: SmallVec<[u32; 14]>,
    ends: SmallVec<[End; 2]>,
}

#[derive(Clone, Copy, Default)]
struct End {
    text: usize,
    numbers: usize,
    /// The most output that the records so far can make, as text or as JSON.
    output_bytes: u64,
}

impl Records {
    pub(super) fn expect_rows(&mut self) {
        match self.len() {
            0 => self.text.reserve(USUAL_TEXT_BYTES),
            2 => self.numbers.reserve(4 * self.numbers.len()),
            _ => {}
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn output_bytes(&self) -> u64 {
        self.start_of(self.len()).output_bytes
    }

    pub fn output_bytes_of(&self, record: usize) -> u64 {
        self.ends[record].output_bytes - self.start_of(record).output_bytes
    }

    pub(super) fn copy(&self, records: Range<usize>, to: &mut Parcel) {
        let (start, end) = (self.start_of(records.start), self.start_of(records.end));
        to.text.extend_from_slice(&self.text[start.text..end.text]);
        to.numbers.extend_from_slice(&self.numbers[start.numbers..end.numbers]);
    }

    pub fn truncate(&mut self, length: usize) {
        let end = self.start_of(length);
        self.ends.truncate(length);
        self.text.truncate(end.text);
        self.numbers.truncate(end.numbers);
    }

    /// Makes a record of what was added since the last. Output takes `framing` bytes on top of its text.
    pub(super) fn end_record(&mut self, framing: usize) {
        let start = self.start_of(self.len());
        let output_bytes =
            start.output_bytes + (framing + escaped_length(&self.text[start.text..])) as u64;
        self.ends.push(End { text: self.text.len(), numbers: self.numbers.len(), output_bytes });
    }

    fn start_of(&self, record: usize) -> End {
        record.checked_sub(1).map_or(End::default(), |before| self.ends[before])
    }
}

pub fn saturate(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

/// How the layout describes a string: its length in bytes, above a bit that is set unless it is ASCII.
pub fn size_code(bytes: usize, is_ascii: bool) -> u32 {
    (bytes as u32) << 1 | u32::from(!is_ascii)
}

/// Returns its size code.
pub fn append_string(text: &mut Vec<u8>, string: &str) -> u32 {
    text.extend_from_slice(string.as_bytes());
    size_code(string.len(), string.is_ascii())
}

/// The most that a text takes in output. `src/output/escape.ts` says what is escaped.
pub fn escaped_length(text: &[u8]) -> usize {
    const ESCAPE_BYTES: u8 = r"\u0000".len() as u8;
    // With no branch, and in sums that fit a byte, so that the compiler vectorises it.
    let extra = |&byte: &u8| {
        let is_short = (byte == b'"') | (byte == b'\\') | (byte == b'\t');
        let is_long = (byte < b' ') & (byte != b'\t') | (byte == 0x7F);
        u8::from(is_short) | u8::from(is_long).wrapping_neg() & (ESCAPE_BYTES - 1)
    };
    let sum = |chunk: &[u8; 32]| usize::from(chunk.iter().map(extra).fold(0, u8::wrapping_add));
    let ((chunks, rest), mut last) = (text.as_chunks(), [b' '; 32]);
    last[..rest.len()].copy_from_slice(rest);
    let mut length = text.len() + chunks.iter().map(sum).sum::<usize>() + sum(&last);
    if !text.is_ascii() {
        let is_escaped = |character: &char| matches!(character, '\u{80}'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let escaped = text.chars().filter(is_escaped);
        length += escaped.map(|it| usize::from(ESCAPE_BYTES) - it.len_utf8()).sum::<usize>();
    }
    length
}
