//! What events say has changed since the snapshot was taken.

use std::path::PathBuf;

use bstr::ByteSlice;
use foldhash::HashMap;

use super::snapshot::Snapshot;
use crate::base::path::absolute_path;
use crate::platform::{Change, WatchId};

/// Past this many names, checking the whole tree is no slower than keeping track.
const MAX_NAMES: usize = 4096;

/// Counts refreshes. A refresh takes in the changes noted before it began.
pub type Epoch = u64;
pub type Names = HashMap<Box<[u8]>, Epoch>;

#[derive(Clone, Default)]
pub struct Changes {
    pub folders: HashMap<WatchId, Names>,
    count: usize,
    /// Anything may have changed.
    unknown: Option<Epoch>,
}

impl Changes {
    pub fn note(&mut self, change: Change, epoch: Epoch) {
        match change {
            Change::Entry(watch, name) if self.count < MAX_NAMES => {
                let earlier = self.folders.entry(watch).or_default().insert(name.into(), epoch);
                self.count += usize::from(earlier.is_none());
            }
            _ => self.unknown = Some(epoch),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.unknown.is_none()
    }

    pub fn forget_before(&mut self, epoch: Epoch) {
        self.unknown = self.unknown.filter(|&noted| noted >= epoch);
        self.folders.retain(|_, names| {
            names.retain(|_, noted| *noted >= epoch);
            !names.is_empty()
        });
        self.count = self.folders.values().map(Names::len).sum();
    }

    /// Whether whatever is not named here is as it was. That fails with a new hard link, since a write
    /// through it changes a file under another name, for which there is no event.
    pub fn are_all_known(&self, snapshot: &Snapshot) -> bool {
        if self.unknown.is_some() {
            return false;
        }
        let mut paths: Vec<PathBuf> = Vec::new();
        for (&watch, names) in &self.folders {
            for node in snapshot.watched_by(watch) {
                let folder = absolute_path(&snapshot.boundary, &node.record.path);
                let names = names.keys().filter(|name| ***name != *b".git");
                paths.extend(names.map(|name| folder.join(name.to_path_lossy())));
            }
        }
        for _ in 0..=MAX_NAMES {
            let Some(path) = paths.pop() else { return true };
            match path.symlink_metadata() {
                Ok(metadata) if metadata.is_dir() => {
                    let entries = path.read_dir().into_iter().flatten().flatten();
                    paths.extend(
                        entries
                            .take(MAX_NAMES - paths.len().min(MAX_NAMES) + 1)
                            .map(|it| it.path()),
                    );
                }
                #[cfg(unix)]
                Ok(metadata) if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 => {
                    return false;
                }
                _ => {}
            }
        }
        false
    }
}
