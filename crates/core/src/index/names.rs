//! Lets a query that looks only at paths pass over most files, by a key of each one's name.

use fixedbitset::FixedBitSet;
use repo_search_rank::{FolderKey, Fuzzy, key_of};

use super::snapshot::{NameKeys, Snapshot};
use super::view::View;
use crate::base::path::name_of;

impl View {
    /// The walk then yields no recorded file that `fuzzy` rules out. It counts those as a search would.
    pub fn keep_names_like(&mut self, mut fuzzy: Fuzzy) {
        let snapshot = &self.snapshot;
        let keys = snapshot.name_keys.get_or_init(|| keys_of(snapshot));
        // One longer, for the root's sake.
        let mut folders = vec![FolderKey::default(); keys.folders.len() + 1];
        for (place, &(key, parent)) in keys.folders.iter().enumerate() {
            let name = || folder_name(snapshot, place);
            folders[place] = fuzzy.folder_key(folders[parent as usize], key, name);
        }
        let bits = keys.files.chunks(usize::BITS as usize).map(|files| {
            let each =
                files.iter().map(|&(key, folder)| fuzzy.may_match(key, folders[folder as usize]));
            each.enumerate().fold(0, |bits, (at, may_match)| bits | usize::from(may_match) << at)
        });
        self.marked_files = Some(FixedBitSet::with_capacity_and_blocks(keys.files.len(), bits));
    }
}

fn keys_of(snapshot: &Snapshot) -> NameKeys {
    let mut above: Vec<usize> = Vec::new();
    let folders = (0..snapshot.nodes.len()).map(|place| {
        above.retain(|&other| snapshot.nodes[other].subtree.contains(&place));
        let parent = above.last().copied().unwrap_or(snapshot.nodes.len());
        above.push(place);
        (key_of(folder_name(snapshot, place)), parent as u32)
    });
    let of_file = |place| (key_of(snapshot.path_of(place).1), snapshot.files[place].folder);
    NameKeys { folders: folders.collect(), files: (0..snapshot.files.len()).map(of_file).collect() }
}

fn folder_name(snapshot: &Snapshot, place: usize) -> &[u8] {
    name_of(snapshot.nodes[place].record.path.strip_suffix(b"/").unwrap_or_default())
}
