//! Descriptor-relative, no-follow access to files. WASI has the same calls.

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{self, AtFlags, FileType, Mode, OFlags};
use rustix::io::{Errno, retry_on_intr};

use super::{Kind, Stat};

/// `NONBLOCK` keeps a file that was swapped for a FIFO from hanging the open.
const FILE: OFlags = OFlags::RDONLY
    .union(OFlags::NOFOLLOW)
    .union(OFlags::NONBLOCK)
    .union(OFlags::NOCTTY)
    .union(OFlags::CLOEXEC);
const DIRECTORY: OFlags = FILE.union(OFlags::DIRECTORY);

pub struct Dir(pub(super) OwnedFd);

impl Dir {
    /// Opens a real, absolute path.
    pub fn open(path: &Path) -> io::Result<Dir> {
        Ok(Dir(fs::open(path, DIRECTORY, Mode::empty())?))
    }

    /// Opens a directory below this one. No component of `path` may be a link.
    pub fn open_dir(&self, path: &[u8]) -> io::Result<Dir> {
        self.open_beneath(path, DIRECTORY).map(Dir)
    }

    /// Opens a file below this one, likewise. The caller checks its kind with `stat`.
    pub fn open_file(&self, path: &[u8]) -> io::Result<File> {
        // Sparing the access time saves a check on each read, and a write to the disk. Only the owner may.
        #[cfg(target_os = "linux")]
        {
            use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
            static WAS_REFUSED: AtomicBool = AtomicBool::new(false);
            if !WAS_REFUSED.load(Relaxed) {
                match self.open_beneath(path, FILE | OFlags::NOATIME) {
                    Err(error) if error.raw_os_error() == Some(libc::EPERM) => {
                        WAS_REFUSED.store(true, Relaxed)
                    }
                    opened => return opened.map(File::from),
                }
            }
        }
        self.open_beneath(path, FILE).map(File::from)
    }

    fn open_beneath(&self, path: &[u8], flags: OFlags) -> io::Result<OwnedFd> {
        let Some(slash) = memchr::memrchr(b'/', path) else {
            return Ok(retry_on_intr(|| fs::openat(&self.0, path, flags, Mode::empty()))?);
        };
        #[cfg(target_os = "linux")]
        {
            let resolve = fs::ResolveFlags::NO_SYMLINKS;
            match fs::openat2(&self.0, path, flags, Mode::empty(), resolve) {
                // An old kernel, a sandbox that filters the call, or a path too long for one call.
                Err(Errno::NOSYS | Errno::PERM | Errno::NAMETOOLONG | Errno::INTR) => {}
                opened => return Ok(opened?),
            }
        }
        let mut parent = None;
        for name in path[..slash].split(|&byte| byte == b'/') {
            parent = Some(parent.as_ref().unwrap_or(self).open_dir(name)?);
        }
        parent.as_ref().unwrap_or(self).open_beneath(&path[slash + 1..], flags)
    }

    pub fn stat(&self) -> io::Result<Stat> {
        stat(&self.0)
    }

    /// Describes an entry itself, not what it links to.
    pub fn stat_entry(&self, name: &[u8]) -> io::Result<Stat> {
        Ok(convert(&fs::statat(&self.0, name, AtFlags::SYMLINK_NOFOLLOW)?))
    }

    /// Visits the entries, but for `.` and `..`, until `visit` returns false. Works once for each `Dir`.
    pub fn list(&self, mut visit: impl FnMut(&[u8], Kind) -> bool) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        let mut buffer = [std::mem::MaybeUninit::uninit(); 32 << 10];
        #[cfg(target_os = "linux")]
        let mut entries = fs::RawDir::new(&self.0, &mut buffer);
        #[cfg(target_os = "wasi")]
        let mut entries = fs::Dir::read_from(&self.0)?;
        #[cfg(not(any(target_os = "linux", target_os = "wasi")))]
        let mut entries = fs::Dir::new(self.0.try_clone()?)?;

        #[allow(clippy::while_let_on_iterator, reason = "`RawDir` is not an iterator")]
        while let Some(entry) = entries.next() {
            let entry = entry?;
            let name = entry.file_name().to_bytes();
            if matches!(name, b"." | b"..") {
                continue;
            }
            let kind = match entry.file_type() {
                // When this fails too, so will opening it, which reports the entry.
                FileType::Unknown => self.stat_entry(name).map_or(Kind::File, |stat| stat.kind),
                known => kind_of(known),
            };
            if !visit(name, kind) {
                break;
            }
        }
        Ok(())
    }
}

pub fn stat(file: &impl AsFd) -> io::Result<Stat> {
    Ok(convert(&fs::fstat(file)?))
}

/// One read at `offset`. It may return less than there is.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    Ok(retry_on_intr(|| rustix::io::pread(file, &mut *buffer, offset))?)
}

/// The absolute path without links, in the spelling that listings give.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Describes an absolute path itself, not what it links to.
pub fn link_metadata(path: &Path) -> io::Result<Metadata> {
    path.symlink_metadata()
}

/// Only on Windows can a path name a server.
pub fn is_on_another_share(_path: &Path, _root: &Path) -> bool {
    false
}

/// Whether an open failed because the entry is gone or is no longer of the kind that was listed.
pub fn is_swapped(error: &io::Error) -> bool {
    let errno = Errno::from_io_error(error);
    matches!(errno, Some(Errno::NOENT | Errno::LOOP | Errno::NOTDIR | Errno::NXIO))
}

fn kind_of(file_type: FileType) -> Kind {
    match file_type {
        FileType::RegularFile => Kind::File,
        FileType::Directory => Kind::Directory,
        FileType::Symlink => Kind::Symlink,
        _ => Kind::Special,
    }
}

#[allow(clippy::unnecessary_cast, reason = "the field types differ between systems")]
fn convert(stat: &fs::Stat) -> Stat {
    let time = |seconds: i128, nanoseconds: i128| seconds * 1_000_000_000 + nanoseconds;
    #[cfg(unix)]
    let [modified, changed] =
        [(stat.st_mtime, stat.st_mtime_nsec), (stat.st_ctime, stat.st_ctime_nsec)]
            .map(|(seconds, nanoseconds)| time(seconds.into(), nanoseconds.into()));
    #[cfg(target_os = "wasi")]
    let [modified, changed] =
        [stat.st_mtim, stat.st_ctim].map(|it| time(it.tv_sec.into(), it.tv_nsec.into()));
    Stat {
        kind: kind_of(FileType::from_raw_mode(stat.st_mode)),
        size: stat.st_size as u64,
        links: stat.st_nlink as u64,
        device: stat.st_dev as u64,
        inode: stat.st_ino as u64,
        modified,
        changed,
    }
}
