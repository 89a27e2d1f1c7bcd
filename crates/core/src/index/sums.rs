//! Running totals in the order of the walk, which give the counts for any stretch of it at once.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::snapshot::{FileNode, Node};
use crate::report::Tally;

#[derive(Default)]
pub struct Sums {
    /// For each folder and for the end, what listing the folders before it counts.
    listed: Vec<Tally>,
    /// For each file and for the end, the size of the files before it.
    bytes: Vec<u64>,
    pub binary: FixedBitSet,
    pub other_encodings: FixedBitSet,
}

impl Sums {
    pub fn new(folders: &[Node], files: &[FileNode]) -> Sums {
        let mut sums = Sums {
            listed: vec![Tally::default(); folders.len() + 1],
            bytes: vec![0; files.len() + 1],
            binary: FixedBitSet::with_capacity(files.len()),
            other_encodings: FixedBitSet::with_capacity(files.len()),
        };
        for (place, folder) in folders.iter().enumerate() {
            sums.listed[place + 1] = sums.listed[place];
            sums.listed[place + 1] += &folder.record.listing.tally;
        }
        for (place, file) in files.iter().enumerate() {
            let tally = file.record.tally();
            sums.bytes[place + 1] = sums.bytes[place] + tally.text_bytes;
            sums.binary.set(place, tally.skipped.binary > 0);
            sums.other_encodings.set(place, tally.other_encodings > 0);
        }
        sums
    }

    pub fn total_bytes(&self) -> u64 {
        self.bytes.last().copied().unwrap_or(0)
    }

    pub fn between(&self, folders: &Range<usize>, files: &Range<usize>) -> Tally {
        let mut tally = Tally::default();
        if !folders.is_empty() {
            tally = self.listed[folders.end];
            tally -= &self.listed[folders.start];
        }
        if !files.is_empty() {
            tally.text_bytes = self.bytes[files.end] - self.bytes[files.start];
            tally.skipped.binary = self.binary.count_ones(files.clone()) as u32;
            tally.other_encodings = self.other_encodings.count_ones(files.clone()) as u32;
        }
        tally
    }
}
