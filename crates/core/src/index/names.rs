//! Lets a query that looks only at paths pass over most files, by a key of each one's name.

use fixedbitset::FixedBitSet;
use repo_search_rank::{Fuzzy, key_of};

use super::view::View;

impl View {
    /// The walk then yields no recorded file that `fuzzy` rules out. It counts those as a search would.
    pub fn keep_names_like(&mut self, mut fuzzy: Fuzzy) {
        let snapshot = &self.snapshot;
        let key_at =
            |place: usize| (key_of(snapshot.path_of(place).1), snapshot.files[place].folder);
        let keys =
            snapshot.name_keys.get_or_init(|| (0..snapshot.files.len()).map(key_at).collect());
        let folders =
            Vec::from_iter(snapshot.nodes.iter().map(|node| fuzzy.enter(&node.record.path)));
        let bits = keys.chunks(usize::BITS as usize).map(|keys| {
            let each =
                keys.iter().map(|&(key, folder)| fuzzy.may_match(key, folders[folder as usize]));
            each.enumerate().fold(0, |bits, (at, may_match)| bits | usize::from(may_match) << at)
        });
        self.marked_files = Some(FixedBitSet::with_capacity_and_blocks(keys.len(), bits));
    }
}
