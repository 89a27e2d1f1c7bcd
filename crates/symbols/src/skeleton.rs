//! An item's text without its holes, and the way between its offsets and the file's.

use crate::items::Item;

/// Bounds the time and memory of one parse.
const MAX_BYTES: usize = 128 << 10;

pub struct Skeleton {
    pub text: Vec<u8>,
    /// It was cut short, so it can be told apart from a definition but not parsed.
    pub oversized: bool,
    pieces: Vec<Piece>,
}

/// A run of bytes that the file and the skeleton share.
struct Piece {
    in_file: usize,
    in_skeleton: usize,
    length: usize,
}

impl Skeleton {
    /// `filler` stands where each hole was.
    pub fn new(file: &[u8], item: &Item, filler: &[u8]) -> Self {
        let mut skeleton = Self { text: Vec::new(), oversized: false, pieces: Vec::new() };
        let mut from = item.range.start;
        for hole in &item.holes {
            skeleton.copy(file, from, hole.range.start);
            skeleton.text.extend_from_slice(filler);
            from = hole.range.end;
        }
        skeleton.copy(file, from, item.range.end);
        skeleton
    }

    fn copy(&mut self, file: &[u8], from: usize, to: usize) {
        let length = (to - from).min(MAX_BYTES.saturating_sub(self.text.len()));
        self.oversized |= length < to - from;
        self.pieces.push(Piece { in_file: from, in_skeleton: self.text.len(), length });
        self.text.extend_from_slice(&file[from..][..length]);
    }

    /// The length up to and with the `=` that gives a name its value.
    pub fn head_length(&self) -> Option<usize> {
        let mut brackets = 0;
        let sign = self.text.windows(2).position(|pair| {
            match pair {
                // The head of an arrow closes nothing, so its shaft makes up for it.
                [b'(' | b'[' | b'<', _] | [b'=' | b'-', b'>'] => brackets += 1,
                [b')' | b']' | b'>', _] => brackets -= 1,
                _ => {}
            }
            brackets == 0 && pair[0] == b'='
        })?;
        Some(sign + 1)
    }

    /// An offset past the skeleton becomes the end of what was copied.
    pub fn file_offset(&self, in_skeleton: usize) -> usize {
        let after = self.pieces.partition_point(|piece| piece.in_skeleton <= in_skeleton);
        let piece = &self.pieces[after - 1];
        piece.in_file + piece.length.min(in_skeleton - piece.in_skeleton)
    }
}
