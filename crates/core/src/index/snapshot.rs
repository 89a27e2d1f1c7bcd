//! The tree as one refresh saw it. It never changes, so queries share it without a lock.
//!
//! Its folders, and its files, lie in the order of the walk, so all below one folder is a range of each.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fixedbitset::FixedBitSet;

use super::signatures::Slot;
use super::sums::Sums;
use crate::base::stamp::Stamp;
use crate::platform::{Stat, WatchId};
use crate::report::Tally;
use crate::walk::{Listing, ScopePrint};

/// Whole lines of a file, with one signature. Lines too long for that are shared out among several.
#[derive(Clone, Copy)]
pub struct Block {
    pub slot: Slot,
    pub end: u32,
    /// That of the whole, for each of its parts.
    pub first_line: u32,
}

impl Block {
    pub fn is_continued_by(&self, next: &Block) -> bool {
        self.first_line == next.first_line
    }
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
    /// Whether the last query's deny rules cover one of its entries, and whether its filters drop it.
    pub holds_denied: Memo,
    pub is_filtered: Memo,
}

/// The last answer to a question that queries ask again and again: the question's key, with the answer as
/// its lowest bit.
#[derive(Default)]
pub struct Memo(AtomicU64);

impl Memo {
    pub fn get(&self, key: u64, answer: impl FnOnce() -> bool) -> bool {
        let mut memo = self.0.load(Relaxed);
        if memo >> 1 != key >> 1 {
            memo = key & !1 | u64::from(answer());
            self.0.store(memo, Relaxed);
        }
        memo & 1 == 1
    }
}

pub struct Node {
    pub record: Arc<FolderRecord>,
    /// The place of the folder that holds it. The root's own.
    pub parent: usize,
    /// Where its entries start in `entries`.
    pub first_entry: usize,
    /// The record's, at hand for the many folders that a query passes over.
    pub inherited: ScopePrint,
    /// Its own place, and those of the folders below it.
    pub subtree: Range<usize>,
    /// The places of the files below it.
    pub files: Range<usize>,
    pub largest_file: u32,
}

pub struct FileNode {
    pub record: FileRecord,
    /// The place of its folder, and its position in that folder's listing.
    pub folder: u32,
    pub position: u32,
    /// How many folders the walk has entered by then.
    pub folders_before: u32,
}

/// What is known of an entry of a listing: its place in `files` or in `nodes`.
#[derive(Clone, Copy)]
pub enum Held {
    /// It is unreadable, or there was no room. Queries go to the disk for it.
    Nothing,
    File(u32),
    Folder(u32),
}

#[derive(Default)]
pub struct Snapshot {
    pub boundary: PathBuf,
    /// The root's device and inode.
    pub identity: (u64, u64),
    /// The folders. Empty if not even the root is held.
    pub nodes: Vec<Node>,
    pub files: Vec<FileNode>,
    pub entries: Vec<Held>,
    pub blocks: Vec<Block>,
    /// For each slot that is in use, the place of its file.
    pub owners: Vec<u32>,
    /// The slots whose blocks are parts of a line.
    pub partial: Vec<Slot>,
    pub sums: Sums,
    /// The folders that every query must look into, with those above them.
    pub always_in_doubt: FixedBitSet,
    /// Places in `nodes`, sorted by watch. A bind mount can give two folders the same one.
    pub by_watch: Vec<(WatchId, u32)>,
    /// That of the whole index.
    pub memory: usize,
    pub is_capped: bool,
}

impl Snapshot {
    pub const NO_OWNER: u32 = u32::MAX;
    pub const ENTRY_BYTES: usize = size_of::<Held>() + size_of::<FileNode>() + size_of::<u64>();

    /// The memory that a folder takes here, its files' blocks aside.
    pub fn memory_of(folder: &FolderRecord) -> usize {
        let fixed =
            size_of::<Node>() + size_of::<Tally>() + size_of::<FolderRecord>() + folder.path.len();
        fixed + folder.listing.memory() + folder.listing.entries.len() * Snapshot::ENTRY_BYTES
    }

    /// An empty one that will hardly need to grow, which would leave holes in the heap.
    pub fn with_same_room(&self) -> Snapshot {
        let room = |length: usize| length + length / 64 + 64;
        Snapshot {
            nodes: Vec::with_capacity(room(self.nodes.len())),
            files: Vec::with_capacity(room(self.files.len())),
            entries: Vec::with_capacity(room(self.entries.len())),
            blocks: Vec::with_capacity(room(self.blocks.len())),
            ..Snapshot::default()
        }
    }

    pub fn blocks_of(&self, file: &FileRecord) -> &[Block] {
        &self.blocks[file.blocks.start as usize..file.blocks.end as usize]
    }

    /// The folder and the name of the file at `place`.
    pub fn path_of(&self, place: usize) -> (&[u8], &[u8]) {
        let FileNode { folder, position, .. } = self.files[place];
        let FolderRecord { path, listing, .. } = &*self.nodes[folder as usize].record;
        (path, listing.name(&listing.entries[position as usize]))
    }

    pub fn watched_by(&self, id: WatchId) -> impl Iterator<Item = &Node> {
        let from = self.by_watch.partition_point(|&(other, _)| other < id);
        let same = self.by_watch[from..].iter().take_while(move |&&(other, _)| other == id);
        same.map(|&(_, node)| &self.nodes[node as usize])
    }

    /// Marks a folder and those above it.
    pub fn mark(&self, marks: &mut FixedBitSet, mut place: usize) {
        while !marks.put(place) {
            place = self.nodes[place].parent;
        }
    }

    /// Works out all that follows from the nodes, files, entries and blocks.
    pub fn complete(&mut self, slots: usize) {
        self.owners = vec![Snapshot::NO_OWNER; slots];
        let mut in_doubt = FixedBitSet::with_capacity(self.nodes.len());
        for (place, FileNode { record, folder, .. }) in self.files.iter().enumerate() {
            let blocks = &self.blocks[record.blocks.start as usize..record.blocks.end as usize];
            blocks.iter().for_each(|block| self.owners[block.slot as usize] = place as u32);
            let lines = blocks.chunk_by(Block::is_continued_by).filter(|parts| parts.len() > 1);
            self.partial.extend(lines.flatten().map(|block| block.slot));
            let node = &mut self.nodes[*folder as usize];
            node.largest_file = node.largest_file.max(record.size);
            node.files.end = place + 1;
            if record.is_linked {
                self.mark(&mut in_doubt, *folder as usize);
            }
        }
        for place in (0..self.nodes.len()).rev() {
            let Node { record, parent, first_entry, subtree, files, largest_file, .. } =
                &self.nodes[place];
            let Listing { entries, inside, may_lack_tracked, .. } = &*record.listing;
            let held = &self.entries[*first_entry..][..entries.len()];
            if inside.is_volatile
                || *may_lack_tracked
                || held.iter().any(|it| matches!(it, Held::Nothing))
            {
                self.mark(&mut in_doubt, place);
            }
            self.by_watch.extend(record.watch.map(|id| (id, place as u32)));
            let (parent, folders_end, files_end, largest_file) =
                (*parent, subtree.end, files.end, *largest_file);
            let parent = &mut self.nodes[parent];
            parent.subtree.end = parent.subtree.end.max(folders_end);
            parent.files.end = parent.files.end.max(files_end);
            parent.largest_file = parent.largest_file.max(largest_file);
        }
        self.always_in_doubt = in_doubt;
        self.sums = Sums::new(&self.nodes, &self.files);
        self.by_watch.sort_unstable();
        self.nodes.shrink_to_fit();
        self.files.shrink_to_fit();
        self.entries.shrink_to_fit();
        self.blocks.shrink_to_fit();
    }
}
