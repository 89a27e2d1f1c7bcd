//! Change events on Linux, where an event is queued before the write that causes it returns.

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};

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

pub struct Watcher {
    queue: OwnedFd,
    /// Polls as exceptional after a mount or an unmount, of which inotify says nothing.
    mounts: File,
}

impl Watcher {
    pub fn new() -> io::Result<Watcher> {
        let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK)?;
        Ok(Watcher { queue, mounts: File::open("/proc/self/mounts")? })
    }

    /// Watching a directory again gives the same id.
    pub fn watch(&self, dir: &Dir) -> io::Result<WatchId> {
        if !LOCAL_FILE_SYSTEMS.contains(&(rustix::fs::fstatfs(&dir.0)?.f_type as u32)) {
            return Err(io::Error::other("this file system can change without an event"));
        }
        // By descriptor, so that the watch is on the very directory that will be listed.
        let path = format!("/proc/self/fd/{}", dir.0.as_raw_fd());
        match inotify::add_watch(&self.queue, path, EVENTS) {
            Err(Errno::NOSPC) => Err(io::Error::other("fs.inotify.max_user_watches is used up")),
            watched => Ok(watched?),
        }
    }

    pub fn unwatch(&self, id: WatchId) {
        // The kernel has already dropped the watch of a deleted directory.
        let _ = inotify::remove_watch(&self.queue, id);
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
                None if flags.contains(ReadFlags::QUEUE_OVERFLOW) => report(Change::Unknown),
                // The parent's watch reports what happens to the directory itself.
                None => {}
            }
        }
    }
}
