//! The tree as one refresh saw it. It never changes, so queries share it without a lock.
//!
//! Each entry of each folder has a number. A folder's entries are numbered in a row, and 0 is the root.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use fixedbitset::FixedBitSet;

use super::signatures::Slot;
use crate::platform::{Stat, WatchId};
use crate::report::Tally;
use crate::stamp::Stamp;
use crate::walk::{Listing, ScopePrint};

/// Whole lines of a file, with one signature.
#[derive(Clone, Copy)]
pub struct Block {
    pub slot: Slot,
    pub end: u32,
    pub first_line: u32,
}

#[derive(Clone)]
pub struct FileRecord {
    pub stamp: Stamp,
    /// Its blocks' place in the snapshot. A binary file has none.
    pub blocks: Range<u32>,
    /// 0 for a binary file.
    pub size: u32,
    /// The stamp was old enough to show any later write.
    pub is_settled: bool,
    /// It has another name, through which it can change without an event.
    pub is_linked: bool,
    pub is_binary: bool,
    pub is_utf8: bool,
    pub is_verbatim: bool,
}

impl FileRecord {
    /// What a search that finds nothing in it counts.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally { text_bytes: self.size.into(), ..Tally::default() };
        tally.skipped.binary = self.is_binary.into();
        tally.other_encodings = (!self.is_binary && !self.is_utf8).into();
        tally
    }

    pub fn is_proven_by(&self, stat: &Stat) -> bool {
        self.is_settled && self.stamp == Stamp::of(stat)
    }
}

pub struct FolderRecord {
    pub path: Box<[u8]>,
    pub listing: Arc<Listing>,
    /// None if it was too young to prove anything.
    pub stamp: Option<Stamp>,
    pub watch: Option<WatchId>,
    pub inherited: ScopePrint,
    /// The last question that a query asked of its entries: the question's key, with the answer as its lowest bit.
    pub memo: AtomicU64,
}

impl FolderRecord {
    /// Answers a question that queries ask again and again. `key` stands for the question.
    pub fn remembering(&self, key: u64, answer: impl FnOnce() -> bool) -> bool {
        let mut memo = self.memo.load(Relaxed);
        if memo >> 1 != key >> 1 {
            memo = key & !1 | u64::from(answer());
            self.memo.store(memo, Relaxed);
        }
        memo & 1 == 1
    }
}

pub struct Node {
    pub record: Arc<FolderRecord>,
    /// Its own number, and that of its first entry.
    pub number: usize,
    pub first_entry: usize,
    /// The record's, at hand for the many folders that a query passes over.
    pub inherited: ScopePrint,
    /// Its own place in `nodes`, and those of the folders below it.
    pub subtree: Range<usize>,
    /// What a search that finds nothing below it counts.
    pub totals: Tally,
    pub largest_file: u32,
}

#[derive(Clone)]
pub enum Held {
    /// It is unreadable, or there was no room. Queries go to the disk for it.
    Nothing,
    File(FileRecord),
    /// Its place in `nodes`.
    Folder(u32),
}

#[derive(Default)]
pub struct Snapshot {
    pub boundary: PathBuf,
    /// The root's device and inode.
    pub identity: (u64, u64),
    /// Depth first. Empty if not even the root is held.
    pub nodes: Vec<Node>,
    pub entries: Vec<Held>,
    /// For each entry, the number of its folder.
    pub parents: Vec<u32>,
    pub blocks: Vec<Block>,
    /// For each slot, the number of its file, or 0.
    pub owners: Vec<u32>,
    /// The folders that every query must look into, with those above them.
    pub always_marked: FixedBitSet,
    /// Places in `nodes`, sorted by watch. A bind mount can give two folders the same one.
    pub by_watch: Vec<(WatchId, u32)>,
    pub files: u64,
    /// That of the whole index.
    pub memory: usize,
    pub is_capped: bool,
}

impl Snapshot {
    /// The memory that a folder takes here, its files' blocks aside.
    pub fn memory_of(folder: &FolderRecord) -> usize {
        let per_entry = size_of::<Held>() + size_of::<u32>();
        let fixed = size_of::<Node>() + size_of::<FolderRecord>() + folder.path.len();
        fixed + folder.listing.memory() + folder.listing.entries.len() * per_entry
    }

    /// An empty one that will hardly need to grow, which would leave holes in the heap.
    pub fn with_same_room(&self) -> Snapshot {
        let room = |length: usize| length + length / 64 + 64;
        Snapshot {
            nodes: Vec::with_capacity(room(self.nodes.len())),
            entries: Vec::with_capacity(room(self.entries.len())),
            parents: Vec::with_capacity(room(self.parents.len())),
            blocks: Vec::with_capacity(room(self.blocks.len())),
            ..Snapshot::default()
        }
    }

    pub fn blocks_of(&self, file: &FileRecord) -> &[Block] {
        &self.blocks[file.blocks.start as usize..file.blocks.end as usize]
    }

    pub fn watched_by(&self, id: WatchId) -> impl Iterator<Item = &Node> {
        let from = self.by_watch.partition_point(|&(other, _)| other < id);
        let same = self.by_watch[from..].iter().take_while(move |&&(other, _)| other == id);
        same.map(|&(_, node)| &self.nodes[node as usize])
    }

    /// Marks an entry and the folders above it.
    pub fn mark(&self, marks: &mut FixedBitSet, mut number: usize) {
        while !marks.put(number) {
            number = self.parents[number] as usize;
        }
    }

    /// Works out all that follows from the nodes, entries and blocks.
    pub fn complete(&mut self, slots: usize) {
        self.owners = vec![0; slots];
        let mut marks = FixedBitSet::with_capacity(self.entries.len());
        for place in (0..self.nodes.len()).rev() {
            let Node { record, number, first_entry, .. } = &self.nodes[place];
            let Listing { entries, tally, inside, may_lack_tracked, .. } = &*record.listing;
            let (mut totals, mut largest_file, mut end) = (*tally, 0, place + 1);
            let mut needs_a_look = inside.is_volatile || *may_lack_tracked;
            for entry in *first_entry..first_entry + entries.len() {
                match &self.entries[entry] {
                    Held::Nothing => needs_a_look = true,
                    Held::File(file) => {
                        totals += &file.tally();
                        largest_file = largest_file.max(file.size);
                        needs_a_look |= file.is_linked;
                        self.files += 1;
                        for block in file.blocks.clone() {
                            self.owners[self.blocks[block as usize].slot as usize] = entry as u32;
                        }
                    }
                    Held::Folder(child) => {
                        let child = &self.nodes[*child as usize];
                        totals += &child.totals;
                        end = child.subtree.end;
                        largest_file = largest_file.max(child.largest_file);
                    }
                }
            }
            if needs_a_look {
                self.mark(&mut marks, *number);
            }
            self.by_watch.extend(record.watch.map(|id| (id, place as u32)));
            let node = &mut self.nodes[place];
            (node.totals, node.largest_file, node.subtree) = (totals, largest_file, place..end);
        }
        self.always_marked = marks;
        self.by_watch.sort_unstable();
        self.nodes.shrink_to_fit();
        self.entries.shrink_to_fit();
        self.parents.shrink_to_fit();
        self.blocks.shrink_to_fit();
    }
}

/// The memory that an index may take.
pub struct Budget {
    limit: usize,
    used: AtomicUsize,
    ran_out: AtomicBool,
}

impl Budget {
    pub fn new(limit: usize, used: usize) -> Budget {
        Budget { limit, used: used.into(), ran_out: false.into() }
    }

    pub fn take(&self, bytes: usize) -> Option<()> {
        let within_limit = |used: usize| Some(used + bytes).filter(|&total| total <= self.limit);
        let taken = self.used.fetch_update(Relaxed, Relaxed, within_limit);
        taken.map(drop).inspect_err(|_| self.ran_out.store(true, Relaxed)).ok()
    }

    /// Whether a folder with this many entries could fit at all.
    pub fn may_hold(&self, entries: usize) -> bool {
        let fits = self.used() + entries * size_of::<Held>() <= self.limit;
        if !fits {
            self.ran_out.store(true, Relaxed);
        }
        fits
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn ran_out(&self) -> bool {
        self.ran_out.load(Relaxed)
    }
}
