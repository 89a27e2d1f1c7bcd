//! Change events on Linux, where an event is queued before the write that causes it returns.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;
use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

use super::{Change, Dir, WatchId};

/// File systems that only this kernel writes: ext2/3/4, XFS, Btrfs, tmpfs, F2FS, ZFS, bcachefs, overlayfs.
const LOCAL_FILE_SYSTEMS: [u32; 8] =
    [0xEF53, 0x58465342, 0x9123683E, 0x01021994, 0xF2F52010, 0x2FC12FC1, 0xCA451A4E, 0x794C7630];

/// A write through a mapping shows only as `CLOSE_WRITE`.
const EVENTS: WatchFlags = WatchFlags::MODIFY
    .union(WatchFlags::CLOSE_WRITE)
    .union(WatchFlags::ATTRIB)
    .union(WatchFlags::CREATE)
    .union(WatchFlags::DELETE)
    .union(WatchFlags::MOVE);

/// What a directory's watch does not report: a new hard link, and what is written through one elsewhere.
/// `MODIFY` is left out, as two events for each write would keep the kernel from merging repeats.
const FILE_EVENTS: WatchFlags =
    WatchFlags::ATTRIB.union(WatchFlags::CLOSE_WRITE).union(WatchFlags::DONT_FOLLOW);

/// Editors and dev servers draw on the same limit, so this process's files get at most half of it.
static FILE_WATCHES_LEFT: LazyLock<AtomicUsize> = LazyLock::new(|| {
    let limits = ["/proc/sys/fs/inotify/max_user_watches", "/proc/sys/user/max_inotify_watches"];
    let read = |path| std::fs::read_to_string(path).ok()?.trim().parse::<usize>().ok();
    (limits.into_iter().filter_map(read).min().unwrap_or(0) / 2).into()
});

pub struct Watcher {
    queue: OwnedFd,
    /// Polls as exceptional after a mount or an unmount, of which inotify says nothing.
    mounts: File,
    files: Mutex<HashSet<WatchId>>,
    /// Once it is false, no more files are watched.
    watches_every_file: AtomicBool,
}

impl Watcher {
    pub fn new() -> io::Result<Watcher> {
        let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        let mounts = File::open("/proc/self/mounts")?;
        Ok(Watcher { queue, mounts, files: Mutex::default(), watches_every_file: true.into() })
    }

    /// Watching a directory again gives the same id.
    pub fn watch(&self, dir: &Dir) -> io::Result<WatchId> {
        if !LOCAL_FILE_SYSTEMS.contains(&(rustix::fs::fstatfs(&dir.0)?.f_type as u32)) {
            return Err(io::Error::other("this file system can change without an event"));
        }
        // By descriptor, so that the watch is on the very directory that will be listed.
        match self.add(format!("/proc/self/fd/{}", dir.0.as_raw_fd()).as_ref(), EVENTS) {
            Err(Errno::NOSPC) => Err(io::Error::other("fs.inotify.max_user_watches is used up")),
            watched => Ok(watched?),
        }
    }

    /// None where watches are scarce. Should the path change hands, a directory's watch says so.
    pub fn watch_file(&self, file: &Path) -> Option<WatchId> {
        let take_one = |left: usize| left.checked_sub(1).filter(|_| self.watches_every_file());
        let taken =
            FILE_WATCHES_LEFT.fetch_update(Relaxed, Relaxed, take_one).or(Err(Errno::NOSPC));
        let watched = taken.and_then(|_| self.add(file, FILE_EVENTS));
        let is_new = watched.is_ok_and(|id| self.files.lock().insert(id));
        FILE_WATCHES_LEFT.fetch_add(usize::from(taken.is_ok() && !is_new), Relaxed);
        // A file that is gone or forbidden cannot be indexed either.
        if !matches!(watched, Ok(_) | Err(Errno::NOENT | Errno::NOTDIR | Errno::ACCESS)) {
            self.watches_every_file.store(false, Relaxed);
        }
        watched.ok()
    }

    pub fn watches_every_file(&self) -> bool {
        self.watches_every_file.load(Relaxed)
    }

    pub fn unwatch(&self, id: WatchId) {
        FILE_WATCHES_LEFT.fetch_add(usize::from(self.files.lock().remove(&id)), Relaxed);
        // The kernel has already dropped the watch of what is deleted.
        _ = inotify::remove_watch(&self.queue, id);
    }

    /// When the user's watches run out, those of files are given back.
    fn add(&self, path: &Path, events: WatchFlags) -> Result<WatchId, Errno> {
        match inotify::add_watch(&self.queue, path, events) {
            Err(Errno::NOSPC) => {
                self.watches_every_file.store(false, Relaxed);
                let files = self.files.lock().clone();
                files.into_iter().for_each(|id| self.unwatch(id));
                inotify::add_watch(&self.queue, path, events)
            }
            watched => watched,
        }
    }

    /// Reports every change that finished before the call.
    pub fn drain(&self, mut report: impl FnMut(Change)) {
        let mut sources =
            [PollFd::new(&self.queue, PollFlags::IN), PollFd::new(&self.mounts, PollFlags::PRI)];
        match poll(&mut sources, Some(&Timespec::default())) {
            Ok(0) => return,
            Ok(_) if sources[1].revents().is_empty() => {}
            _ => report(Change::Unknown),
        }
        // Only what is queued now, so that a busy writer cannot keep the caller here.
        let Ok(mut queued) = rustix::io::ioctl_fionread(&self.queue) else {
            return report(Change::Unknown);
        };
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut events = inotify::Reader::new(&self.queue, &mut buffer);
        while queued > 0 || !events.is_buffer_empty() {
            let event = match events.next() {
                Ok(event) => event,
                Err(Errno::AGAIN) => return,
                Err(_) => return report(Change::Unknown),
            };
            queued = queued.saturating_sub(size_of::<libc::inotify_event>() as u64);
            let flags = event.events();
            match event.file_name().map(|name| name.to_bytes()) {
                Some(name) => report(Change::Entry(event.wd(), name)),
                None if flags.contains(ReadFlags::QUEUE_OVERFLOW) => report(Change::Lost),
                // The parent's watch reports what happens to a directory, and that a file is gone.
                None if flags.intersects(ReadFlags::ISDIR | ReadFlags::IGNORED) => {}
                None => report(Change::File(event.wd())),
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        FILE_WATCHES_LEFT.fetch_add(self.files.get_mut().len(), Relaxed);
    }
}
