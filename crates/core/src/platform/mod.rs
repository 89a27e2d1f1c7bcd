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
//! `Watcher` reports changes where the system does so without delay. This module uses no other.

mod machine;
mod mounts;
mod system;
mod types;
pub use machine::{await_write, disk_reads, release_free_memory, with_wide_vectors};
pub use mounts::masked_files;
pub use system::{home_dir, is_macos};
pub use types::{Change, Kind, Stat, WatchId};

#[cfg_attr(not(unix), path = "no_mapping.rs")]
mod mapping;
pub use mapping::Mapping;

#[cfg(not(windows))]
mod unix;
#[cfg(not(windows))]
pub use unix::*;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

#[cfg_attr(target_os = "linux", path = "inotify.rs")]
#[cfg_attr(not(target_os = "linux"), path = "no_watcher.rs")]
mod watcher;
pub use watcher::Watcher;
