//! Running totals in the order of the walk, which give the counts for any span of it at once.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::records::{FileNode, Node};
use crate::base::tally::Tally;

#[derive(Default)]
pub struct Totals {
    /// For each folder and for the end, what listing the folders before it counts.
    listed: Vec<Tally>,
    /// For each file and for the end, the size of the files before it.
    bytes: Vec<u64>,
    pub binary: FixedBitSet,
    pub other_encodings: FixedBitSet,
    pub lfs_pointers: FixedBitSet,
}

impl Totals {
    pub fn new(folders: &[Node], files: &[FileNode]) -> Totals {
        let mut totals = Totals {
            listed: vec![Tally::default(); folders.len() + 1],
            bytes: vec![0; files.len() + 1],
            binary: FixedBitSet::with_capacity(files.len()),
            other_encodings: FixedBitSet::with_capacity(files.len()),
            lfs_pointers: FixedBitSet::with_capacity(files.len()),
        };
        for (place, folder) in folders.iter().enumerate() {
            totals.listed[place + 1] = totals.listed[place];
            totals.listed[place + 1] += &folder.record.listing.tally;
        }
        for (place, file) in files.iter().enumerate() {
            let tally = file.record.tally();
            totals.bytes[place + 1] = totals.bytes[place] + tally.text_bytes;
            totals.binary.set(place, tally.skipped.binary > 0);
            totals.other_encodings.set(place, !file.record.is_utf8);
            totals.lfs_pointers.set(place, file.record.is_lfs_pointer);
        }
        totals
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.last().copied().unwrap_or(0)
    }

    pub fn entries(&self) -> u64 {
        self.listed.last().map_or(0, |tally| tally.scanned)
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
        }
        tally
    }
}
