//! A stretch of the walk that is just as the snapshot has it, so that a query can jump from one file that
//! matters to the next, and count all between them by subtraction.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::known::KnownFile;
use super::view::View;
use crate::report::Tally;

/// The files that the walk must look at one by one.
#[derive(Clone, Copy)]
pub enum Stops {
    Marked,
    All,
}

pub struct Stretch<'a> {
    pub(super) view: &'a View,
    /// Places in the snapshot. A folder's own counts come before those of all that it holds.
    pub(super) folders: Range<usize>,
    pub(super) files: Range<usize>,
}

/// A file in a stretch.
pub struct StopFile<'a> {
    pub folder: &'a [u8],
    pub name: &'a [u8],
    pub file: KnownFile<'a>,
}

impl<'a> Stretch<'a> {
    pub fn count_stops(&self, stops: Stops) -> usize {
        self.marks(stops).map_or(self.files.len(), |marks| marks.count_ones(self.files.clone()))
    }

    /// Whether the walk stops at each file anyway.
    pub fn is_dense(&self, stops: Stops) -> bool {
        self.marks(stops).is_none()
    }

    /// Takes off its start, up to the stop that follows the first `count`. None if there is no such stop.
    pub fn split_after(&mut self, count: usize, stops: Stops) -> Option<Stretch<'a>> {
        let at = match self.marks(stops) {
            Some(marks) => ones_in(marks, self.files.clone()).nth(count),
            None => self.files.clone().nth(count),
        }?;
        let folders_before = self.view.snapshot.files[at].folders_before as usize;
        let start = Stretch {
            view: self.view,
            folders: self.folders.start..folders_before,
            files: self.files.start..at,
        };
        (self.folders.start, self.files.start) = (folders_before, at);
        Some(start)
    }

    /// Takes off its start, up to and with the first stop. Gives the counts for what came before that.
    pub fn next_stop(&mut self, stops: Stops) -> Option<(Tally, StopFile<'a>)> {
        let passed = self.split_after(0, stops)?.tally();
        let place = self.files.next()?;
        let (folder, name) = self.view.snapshot.path_of(place);
        Some((passed, StopFile { folder, name, file: self.view.file(place, true) }))
    }

    /// What a search that finds nothing in it counts.
    pub fn tally(&self) -> Tally {
        self.view.as_asked(self.view.snapshot.sums.between(&self.folders, &self.files))
    }

    fn marks(&self, stops: Stops) -> Option<&'a FixedBitSet> {
        self.view.marked_files.as_ref().filter(|_| matches!(stops, Stops::Marked))
    }
}

/// The library's own iterator cannot start in the middle.
fn ones_in(bits: &FixedBitSet, mut range: Range<usize>) -> impl Iterator<Item = usize> {
    const WIDTH: usize = usize::BITS as usize;
    std::iter::from_fn(move || {
        while !range.is_empty() {
            match bits.as_slice()[range.start / WIDTH] >> (range.start % WIDTH) {
                0 => range.start += WIDTH - range.start % WIDTH,
                word => return range.nth(word.trailing_zeros() as usize),
            }
        }
        None
    })
}
