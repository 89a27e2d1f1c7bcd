//! Where a kind of query plugs in, and a candidate file as it sees it.

use crate::base::lines::Region;
use crate::exec::Deadline;
use crate::index::{Probes, Sketched};
use crate::read::{Buffer, Miss, Policy, Reach, Source, Window};

/// Its methods run on many threads, ahead of the commits, so they may change nothing that the answer holds.
pub trait Query: Sync {
    /// What one file gave. It owns all that it needs of the file's bytes.
    type Found: Send;
    /// What a thread reuses from file to file.
    type Scratch;

    fn scratch(&self, deadline: &Deadline) -> Self::Scratch;

    /// Is called a second time if the file changed while it was being read.
    fn examine(
        &self,
        file: &mut File,
        scratch: &mut Self::Scratch,
    ) -> Result<Option<Self::Found>, Miss>;

    /// What the index is to sketch each file with, for `recall`.
    fn probes(&self) -> Option<&Probes> {
        None
    }

    /// Stands in for `examine` where the index has a current sketch of the file.
    fn recall(&self, _sketched: Sketched) -> Option<Self::Found> {
        None
    }

    /// How much of what may wait for its turn this takes up. Work pauses at a total of 1.
    fn weight(&self, _found: &Self::Found) -> f32 {
        0.0
    }
}

pub struct File<'a> {
    /// Inside the boundary. `Site::show` gives the form for results.
    pub path: &'a [u8],
    pub deadline: &'a Deadline,
    /// For the statistics.
    pub bytes_read: u64,
    /// Set this if time ran out in the file. What was found counts, and the answer ends behind it.
    pub is_cut_short: bool,
    pub is_other_encoding: bool,
    /// None until it has been read.
    pub(super) is_lfs_pointer: Option<bool>,
    pub(super) source: &'a Source,
    pub(super) policy: Policy,
    pub(super) buffer: &'a mut Buffer,
    /// The only lines that can hold the wanted text, where the index knows them.
    pub(super) regions: Option<&'a mut dyn Iterator<Item = Region>>,
    pub(super) await_turn: &'a dyn Fn(),
}

impl<'a> File<'a> {
    pub fn size(&self) -> u64 {
        self.source.size
    }

    /// Hands over, while `visit` returns true, all lines that may hold the wanted text. Call it once.
    pub fn read(
        &mut self,
        reach: Reach,
        mut visit: impl FnMut(Window) -> bool,
    ) -> Result<(), Miss> {
        let visit = |window: Window| {
            self.bytes_read += window.lines.bytes.len() as u64;
            self.is_lfs_pointer = Some(window.is_lfs_pointer());
            visit(window)
        };
        match self.regions.take().filter(|_| reach == Reach::NONE) {
            Some(regions) => self.source.read_regions(regions, self.buffer, visit),
            None => self.source.read(self.buffer, self.policy, reach, self.deadline, visit),
        }
    }

    /// Gives a function that waits until every earlier file has been committed. In a large file, call it
    /// before `read`, which may hold room that an earlier file is waiting for.
    pub fn turn(&self) -> &'a dyn Fn() {
        self.await_turn
    }
}
