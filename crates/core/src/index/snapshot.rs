//! The tree as one refresh saw it. It never changes, so queries share it without a lock.
//!
//! Its folders, and its files, lie in the order of the walk, so all below one folder is a range of each.

use std::path::PathBuf;
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::records::{Block, FileNode, FileRecord, FolderRecord, Held, Node, Slot};
use super::totals::Totals;
use crate::platform::WatchId;
use crate::walk::Listing;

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
    /// The first fuzzy query works them out.
    pub name_keys: OnceLock<NameKeys>,
    pub totals: Totals,
    /// The folders that every query must look into, with those above them.
    pub always_in_doubt: FixedBitSet,
    /// Places in `nodes`, sorted by watch. A bind mount can give two folders the same one.
    pub by_watch: Vec<(WatchId, u32)>,
    /// Likewise for places in `files`. Hard links give two files the same one.
    pub files_by_watch: Vec<(WatchId, u32)>,
    /// That of the whole index.
    pub memory: usize,
    pub is_capped: bool,
}

/// For each, the key of its name and the place of the folder that holds it.
pub struct NameKeys {
    pub folders: Vec<(u64, u32)>,
    pub files: Vec<(u64, u32)>,
}

impl Snapshot {
    pub const NO_OWNER: u32 = u32::MAX;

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
        places_of(&self.by_watch, id).map(|place| &self.nodes[place])
    }

    /// For each of the file's names, its folder's watch and that name.
    pub fn names_of_watched_file(&self, id: WatchId) -> impl Iterator<Item = (WatchId, &[u8])> {
        places_of(&self.files_by_watch, id).filter_map(|place| {
            let folder = &self.nodes[self.files[place].folder as usize];
            Some((folder.record.watch?, self.path_of(place).1))
        })
    }

    /// The watches that `next` has no use for.
    pub fn watches_dropped_by(&self, next: &Snapshot) -> impl Iterator<Item = WatchId> {
        let lists =
            [(&self.by_watch, &next.by_watch), (&self.files_by_watch, &next.files_by_watch)];
        lists.into_iter().filter(|(own, next)| own != next).flat_map(|(own, next)| {
            own.iter().map(|&(id, _)| id).filter(|&id| places_of(next, id).next().is_none())
        })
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
            node.holds_link |= record.is_linked;
            self.files_by_watch.extend(record.watch.map(|id| (id, place as u32)));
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
        self.totals = Totals::new(&self.nodes, &self.files);
        self.by_watch.sort_unstable();
        self.files_by_watch.sort_unstable();
        self.files_by_watch.shrink_to_fit();
        self.nodes.shrink_to_fit();
        self.files.shrink_to_fit();
        self.entries.shrink_to_fit();
        self.blocks.shrink_to_fit();
    }
}

fn places_of(by_watch: &[(WatchId, u32)], id: WatchId) -> impl Iterator<Item = usize> {
    let from = by_watch.partition_point(|&(other, _)| other < id);
    by_watch[from..]
        .iter()
        .take_while(move |(other, _)| *other == id)
        .map(|&(_, place)| place as usize)
}
