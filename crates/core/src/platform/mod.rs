//! All that differs between operating systems. Names and paths are bytes, with `/` between components.
//!
//! Each system supplies the same items:
//!
//! - `Dir`, an open directory. What is opened through it is one of its own entries and never the target
//!   of a link, so a folder swapped for a link in mid-walk cannot lead outside the boundary.
//! - `stat` and `read_at` for an open file.
//! - `Mapping`, a whole file as one slice.
//! - `real_path`, `link_metadata` and `is_on_another_share` for paths, and `is_swapped` for errors.
//!
//! `Watcher` reports changes where the system does so without delay.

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

/// Runs `work`, compiled for wider vectors than the baseline's where the CPU has them. That covers only
/// what is inlined into it.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has both features.
        return unsafe { run(work) };
    }
    work()
}

/// A number that grows while this process has to wait for the disk. It stays 0 where that is not known.
pub fn disk_reads() -> u64 {
    #[cfg(unix)]
    // SAFETY: all zeros is a valid `rusage`, and the pointer is to a live one.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_inblock as u64
    }
    #[cfg(not(unix))]
    0
}
