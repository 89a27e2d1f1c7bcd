//! What the index holds for a folder, a file and a block. A *place* is a position in a snapshot's lists.

use std::ops::Range;
use std::sync::Arc;

use crate::base::stamp::Stamp;
use crate::base::tally::Tally;
use crate::platform::WatchId;
use crate::walk::{FolderMemos, Listing, ScopePrint};

/// What each entry of a listing takes in a snapshot.
pub const ENTRY_BYTES: usize = size_of::<Held>() + size_of::<FileNode>() + 2 * size_of::<u64>();

/// Where a signature is kept.
pub type Slot = u32;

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
    /// It had changed so recently that a mapping could still write to it without a new stamp.
    pub is_young: bool,
    pub watch: Option<WatchId>,
    /// It has another name, through which it can change without an event.
    pub is_linked: bool,
    pub is_binary: bool,
    pub is_utf8: bool,
    pub is_lfs_pointer: bool,
    pub is_verbatim: bool,
}

impl FileRecord {
    /// What a search that finds nothing in it counts.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally { text_bytes: self.size.into(), ..Tally::default() };
        tally.skipped.binary = self.is_binary.into();
        tally
    }
}

pub struct FolderRecord {
    pub path: Box<[u8]>,
    pub listing: Arc<Listing>,
    /// None if it was too young to prove anything.
    pub stamp: Option<Stamp>,
    pub watch: Option<WatchId>,
    pub inherited: ScopePrint,
    pub memos: FolderMemos,
}

impl FolderRecord {
    /// What it takes in a snapshot, its files' blocks aside.
    pub fn memory(&self) -> usize {
        let fixed = size_of::<Node>() + size_of::<Tally>() + size_of::<Self>() + self.path.len();
        fixed + self.listing.memory() + self.listing.entries.len() * ENTRY_BYTES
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
    /// One of its own files has another name.
    pub holds_link: bool,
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
