//! FSEvents and `ReadDirectoryChangesW` can deliver late, so their systems have no watcher.

use std::io;
use std::path::Path;

use super::{Change, Dir, WatchId};

pub enum Watcher {}

impl Watcher {
    pub fn new() -> io::Result<Watcher> {
        Err(io::Error::other("this system's file events can arrive late"))
    }

    pub fn watch(&self, _: &Dir) -> io::Result<WatchId> {
        match *self {}
    }

    pub fn watch_file(&self, _: &Path) -> Option<WatchId> {
        match *self {}
    }

    pub fn watches_every_file(&self) -> bool {
        match *self {}
    }

    pub fn unwatch(&self, _: WatchId) {}

    pub fn drain(&self, _: impl FnMut(Change)) {}
}
