//! What git's index holds and a checkout may lack.

use bstr::ByteSlice;
use foldhash::HashSet;
use gix_index::entry::Flags;
use gix_index::{Entry, State};

use crate::base::path::folder_of;

pub struct Absent {
    /// From the top of the work tree. A folder's ends in `/`.
    pub path: Box<[u8]>,
    /// For what a sparse checkout leaves out, one of the entries that it stands for. None for a submodule.
    pub sparse_entry: Option<Box<[u8]>>,
}

impl Absent {
    /// Each submodule, and each largest file or folder of which nothing is to be checked out.
    pub fn all_in(index: &State) -> Vec<Absent> {
        let is_skipped = |entry: &Entry| entry.flags.contains(Flags::SKIP_WORKTREE);
        let mut present: Option<HashSet<&[u8]>> = None;
        let mut all: Vec<Absent> = Vec::new();
        for entry in index.entries() {
            let path: &[u8] = entry.path(index);
            let absent = if is_skipped(entry) {
                let present = present.get_or_insert_with(|| {
                    let kept = index.entries().iter().filter(|entry| !is_skipped(entry));
                    kept.flat_map(|entry| folders_above(entry.path(index))).collect()
                });
                let largest = folders_above(path).find(|folder| !present.contains(folder));
                Absent { path: largest.unwrap_or(path).into(), sparse_entry: Some(path.into()) }
            } else if entry.mode.is_submodule() {
                Absent { path: [path, b"/"].concat().into(), sparse_entry: None }
            } else {
                continue;
            };
            if all.last().is_none_or(|last| last.path != absent.path) {
                all.push(absent);
            }
        }
        all
    }
}

/// The outermost comes first.
fn folders_above(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    folder_of(path).find_iter("/").map(|slash| &path[..=slash])
}
