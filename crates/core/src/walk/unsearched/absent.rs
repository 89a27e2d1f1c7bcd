//! The tracked content that is not on the disk.

use super::review::Review;
use crate::base::path::absolute_path;
use crate::base::unsearched::{MAX_NAMED, Unsearched};
use crate::tree::git::Absent;
use crate::walk::trail::WorkTree;
use foldhash::HashSet;

impl Review<'_> {
    /// It holds for a walk that a bound ended, too.
    pub fn absent(&self) -> Vec<(Unsearched, Vec<u8>)> {
        let (mut submodules, mut sparse) = (Vec::new(), Vec::new());
        let work_trees = &self.trail.work_trees;
        let checked_out = HashSet::from_iter(work_trees.iter().map(|tree| &tree.top[..]));
        for (place, WorkTree { top, repository, has_submodules }) in work_trees.iter().enumerate() {
            // Reading git's index takes a sign. A submodule that is not checked out is an empty folder.
            let may_hold_empty_folder =
                self.tally.empty_folders > 0 && (place == 0 || self.trail.scope_in(top).is_none());
            if !(*has_submodules || may_hold_empty_folder || repository.is_sparse()) {
                continue;
            }
            let on_disk =
                |path: &[u8]| absolute_path(&self.walker.site.boundary, &[&top[..], path].concat());
            for Absent { path: own_path, sparse_entry } in repository.maybe_absent() {
                let found = if sparse_entry.is_some() { &mut sparse } else { &mut submodules };
                if found.len() == MAX_NAMED || sparse_entry.is_some() && !repository.is_sparse() {
                    continue;
                }
                let mut path = [&top[..], own_path].concat();
                if checked_out.contains(&path[..]) {
                    continue;
                }
                let is_folder = path.pop_if(|last| *last == b'/').is_some();
                let is_missing = || match sparse_entry {
                    Some(entry) if !entry.ends_with(b"/") => {
                        on_disk(entry).symlink_metadata().is_err()
                    }
                    _ => on_disk(own_path).read_dir().map_or(true, |mut it| it.next().is_none()),
                };
                if self.asks_for(&path, is_folder) && is_missing() {
                    found.push(path);
                }
            }
        }
        let submodules = submodules.into_iter().map(|path| (Unsearched::Submodule, path));
        submodules.chain(sparse.into_iter().map(|path| (Unsearched::Sparse, path))).collect()
    }
}
