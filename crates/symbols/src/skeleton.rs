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

    /// An offset inside a hole becomes the place where the hole was.
    pub fn skeleton_offset(&self, in_file: usize) -> usize {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.in_file <= in_file) - 1];
        piece.in_skeleton + piece.length.min(in_file - piece.in_file)
    }

    /// An offset past the skeleton becomes the end of the item.
    pub fn file_offset(&self, in_skeleton: usize) -> usize {
        let after = self.pieces.partition_point(|piece| piece.in_skeleton <= in_skeleton);
        let piece = &self.pieces[after - 1];
        piece.in_file + piece.length.min(in_skeleton - piece.in_skeleton)
    }
}
