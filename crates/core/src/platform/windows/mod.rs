//! Handle-relative, no-follow access to files.

mod listing;
mod open;
mod paths;
mod status;

use std::fs::File;
use std::io;
use std::os::windows::fs::{FileExt, OpenOptionsExt};
use std::path::Path;

use windows_sys::Wdk::Storage::FileSystem::FILE_DIRECTORY_FILE;
use windows_sys::Win32::Foundation::{
    ERROR_DELETE_PENDING, ERROR_DIRECTORY, ERROR_STOPPED_ON_SYMLINK,
};
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;

use super::{Kind, Stat};
use open::error;
pub use paths::{is_on_another_share, link_metadata, real_path};
pub use status::stat;

pub struct Dir(File);

impl Dir {
    /// Opens a real, absolute path.
    pub fn open(path: &Path) -> io::Result<Dir> {
        let path = paths::verbatim(path)?;
        let dir = File::options().read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)?;
        if !dir.metadata()?.is_dir() {
            return Err(error(ERROR_DIRECTORY));
        }
        Ok(Dir(dir))
    }

    /// Opens a directory below this one. No component of `path` may be a link.
    pub fn open_dir(&self, path: &[u8]) -> io::Result<Dir> {
        open::beneath(&self.0, path, FILE_DIRECTORY_FILE).map(Dir)
    }

    /// Opens a file below this one, likewise. The caller checks its kind with `stat`.
    pub fn open_file(&self, path: &[u8]) -> io::Result<File> {
        open::beneath(&self.0, path, 0)
    }

    pub fn stat(&self) -> io::Result<Stat> {
        stat(&self.0)
    }

    /// Describes an entry itself, not what it links to. The times and size in a listing can lag.
    pub fn stat_entry(&self, name: &[u8]) -> io::Result<Stat> {
        stat(&open::for_stat(&self.0, name)?)
    }

    /// Visits the entries, but for `.` and `..`, until `visit` returns false. Works once for each `Dir`.
    pub fn list(&self, visit: impl FnMut(&[u8], Kind) -> bool) -> io::Result<()> {
        listing::list(&self.0, visit)
    }
}

/// One read at `offset`. It may return less than there is.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

/// Whether an open failed because the entry is gone or is no longer of the kind that was listed.
pub fn is_swapped(failure: &io::Error) -> bool {
    let code = failure.raw_os_error().map(i32::cast_unsigned);
    failure.kind() == io::ErrorKind::NotFound
        || matches!(code, Some(ERROR_DELETE_PENDING | ERROR_DIRECTORY | ERROR_STOPPED_ON_SYMLINK))
}
