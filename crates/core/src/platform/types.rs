//! What every system reports in the same form.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EntryType"))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Directory,
    Symlink,
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stat {
    pub kind: Kind,
    pub size: u64,
    pub links: u64,
    pub device: u64,
    pub inode: u64,
    /// When the content last changed, in nanoseconds since 1970. Programs can set it.
    pub modified: i128,
    /// When the content or the metadata last changed, likewise. Only the system sets it.
    pub changed: i128,
}

/// Names a watched directory or file.
pub type WatchId = i32;

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a watcher"))]
pub enum Change<'a> {
    /// This entry of a watched directory came, went or changed.
    Entry(WatchId, &'a [u8]),
    /// This watched file got or lost a name, or was closed after writing, under any of its names.
    File(WatchId),
    /// Anything may have changed, but its stamp shows it.
    Unknown,
    /// Events were dropped, even those of writes that no stamp shows.
    Lost,
}

impl From<std::fs::FileType> for Kind {
    fn from(file_type: std::fs::FileType) -> Kind {
        match file_type {
            _ if file_type.is_symlink() => Kind::Symlink,
            _ if file_type.is_dir() => Kind::Directory,
            _ if file_type.is_file() => Kind::File,
            _ => Kind::Special,
        }
    }
}
