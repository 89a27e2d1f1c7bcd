//! The repositories among the ignored folders, as in a workspace that holds its projects as clones.

use std::path::Path;

use bstr::ByteSlice;

use super::review::{Known, Review};
use crate::base::path::absolute_path;
use crate::base::unsearched::Unsearched;
use crate::tree::git::git_dir_of;

/// Most ignored folders hold a build's output, and each empty answer pays for the look at them. The shallowest
/// come first.
const MAX_FOLDERS: usize = 64;
/// Clones are also kept side by side in one ignored folder.
const MAX_OPENED_FOLDERS: usize = 8;
const MAX_ENTRIES_EACH: usize = 32;

impl Review<'_> {
    /// The walk must have reached its end.
    pub fn ignored_repositories(&self) -> Vec<(Unsearched, Vec<u8>)> {
        if self.tally.ignored_folders == 0 {
            return Vec::new();
        }
        let asides = self.asides(|tally| tally.ignored_folders);
        let folders = asides.iter().flat_map(|asides| &asides[..]).filter(|aside| !aside.is_link);
        let mut folders =
            Vec::from_iter(folders.map(|it| (it.path.find_iter("/").count(), &it.path)));
        folders.sort_unstable();

        let boundary = &self.walker.site.boundary;
        let mut found = Vec::new();
        for (rank, (_, path)) in folders.into_iter().take(MAX_FOLDERS).enumerate() {
            let folder = absolute_path(boundary, path);
            if holds_git(&folder) {
                found.push(path.to_vec());
            } else if rank < MAX_OPENED_FOLDERS {
                let entries =
                    folder.read_dir().into_iter().flatten().flatten().take(MAX_ENTRIES_EACH);
                let subfolders = entries.filter(|it| it.file_type().is_ok_and(|it| it.is_dir()));
                let clones = subfolders.filter(|it| holds_git(&it.path()));
                found
                    .extend(clones.map(|it| [path, it.file_name().as_encoded_bytes()].join(&b'/')));
            }
        }
        // Another checkout of this repository holds the same code.
        let worktrees = boundary.join(".git").join("worktrees");
        found.retain(|path| {
            let git_dir = git_dir_of(&absolute_path(boundary, path)).ok().flatten();
            git_dir.is_some_and(|git_dir| !git_dir.starts_with(&worktrees))
                && self.asks_for(path, true)
                && !self.covers(path, Known { is_folder: true, is_in_span: false })
        });
        found.sort_unstable();
        found.into_iter().map(|path| (Unsearched::IgnoredRepository, path)).collect()
    }
}

fn holds_git(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}
