//! What events say has changed since the snapshot was taken.

use std::collections::BTreeMap;
use std::mem::take;
use std::path::PathBuf;

use bstr::ByteSlice;
use foldhash::HashMap;

use super::snapshot::Snapshot;
use crate::base::path::absolute_path;
use crate::platform::{Change, WatchId};

/// Past this many names, checking the whole tree is no slower than looking at each for a new link.
const MAX_CHECKED_NAMES: usize = 4096;
/// It caps the memory that changes take.
const MAX_NAMES: usize = 1 << 18;

/// Counts refreshes. A refresh takes in the changes noted before it began.
pub type Epoch = u64;
pub type Names = BTreeMap<Box<[u8]>, Epoch>;

#[derive(Clone, Default)]
pub struct Changes {
    pub folders: HashMap<WatchId, Names>,
    /// Their names are among `folders` too, but the next snapshot may know them by others.
    files: HashMap<WatchId, Epoch>,
    count: usize,
    /// Anything may have changed.
    pub unknown: Option<Epoch>,
    /// Events were dropped.
    pub lost: Option<Epoch>,
}

impl Changes {
    pub fn note(&mut self, change: Change, epoch: Epoch, snapshot: Option<&Snapshot>) {
        match change {
            Change::Unknown => self.unknown = Some(epoch),
            Change::Entry(watch, name) if self.count < MAX_NAMES => {
                let names = self.folders.entry(watch).or_default();
                self.count += usize::from(!names.contains_key(name));
                let noted = names.entry(name.into()).or_default();
                *noted = epoch.max(*noted);
            }
            Change::File(watch) if self.files.len() < MAX_NAMES => {
                self.files.insert(watch, epoch);
                for (folder, name) in snapshot.iter().flat_map(|it| it.names_of_watched_file(watch))
                {
                    self.note(Change::Entry(folder, name), epoch, None);
                }
            }
            _ => (self.unknown, self.lost) = (Some(epoch), Some(epoch)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.files.is_empty() && self.unknown.is_none()
    }

    /// Keeps what `snapshot`, whose refresh began in `epoch`, may not have taken in.
    pub fn rebase(&mut self, snapshot: &Snapshot, epoch: Epoch) {
        self.unknown = self.unknown.filter(|&noted| noted >= epoch);
        self.lost = self.lost.filter(|&noted| noted >= epoch);
        self.folders.retain(|_, names| {
            names.retain(|_, noted| *noted >= epoch);
            !names.is_empty()
        });
        self.count = self.folders.values().map(Names::len).sum();
        for (watch, noted) in take(&mut self.files).into_iter().filter(|&(_, noted)| noted >= epoch)
        {
            self.note(Change::File(watch), noted, Some(snapshot));
        }
    }

    /// Whether none of the names is a new hard link. A write through one changes a file under another name,
    /// for which there is no event unless that file has a watch of its own.
    pub fn hold_no_link(&self, snapshot: &Snapshot) -> bool {
        if self.count > MAX_CHECKED_NAMES {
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
        for _ in 0..=MAX_CHECKED_NAMES {
            let Some(path) = paths.pop() else { return true };
            match path.symlink_metadata() {
                Ok(metadata) if metadata.is_dir() => {
                    let entries = path.read_dir().into_iter().flatten().flatten();
                    paths.extend(
                        entries
                            .take(MAX_CHECKED_NAMES.saturating_sub(paths.len()) + 1)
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
