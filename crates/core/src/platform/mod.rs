//! All that differs between operating systems. Names and paths are bytes, with `/` between components.
//!
//! Each system supplies the same items:
//!
//! - `Dir`, an open directory. What is opened through it is one of its own entries and never the target
//!   of a link, so a folder swapped for a link in mid-walk cannot lead outside the boundary.
//! - `stat` and `read_at` for an open file.
//! - `Mapping`, a whole file as one slice.
//! - `real_path`, `link_metadata` and `is_on_another_share` for paths, and `is_swapped` for errors.
//! - `connect_locally`, which reaches another process of this machine.
//!
//! `Watcher` reports changes where the system does so without delay.

mod machine;
pub use machine::{Core, disk_reads, release_free_memory, unshare_credentials, with_wide_vectors};

#[cfg(unix)]
mod mapping;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use {mapping::Mapping, unix::*};

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

#[cfg_attr(target_os = "linux", path = "inotify.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_watcher.rs")]
mod watcher;
pub use watcher::Watcher;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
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

/// Names a watched directory.
pub type WatchId = i32;

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a watcher"))]
pub enum Change<'a> {
    /// This entry of a watched directory came, went or changed.
    Entry(WatchId, &'a [u8]),
    /// Anything may have changed.
    Unknown,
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
