//! An open folder, through which the paths below it are reached without following a link.

use std::fs::File;
use std::io;
use std::sync::Arc;

use crate::platform::{self, Dir, Stat};

pub struct Anchor {
    pub dir: Dir,
    path_length: usize,
}

impl Anchor {
    pub fn boundary(dir: Dir) -> Arc<Anchor> {
        Arc::new(Anchor { dir, path_length: 0 })
    }

    /// Opens the folder at `path`, which is this one or lies below it.
    pub fn open_folder(self: &Arc<Self>, path: &[u8]) -> io::Result<Arc<Anchor>> {
        let Some(below) = path[self.path_length..].strip_suffix(b"/") else {
            return Ok(self.clone());
        };
        Ok(Arc::new(Anchor { dir: self.dir.open_dir(below)?, path_length: path.len() }))
    }

    pub fn open_file(&self, path: &[u8]) -> io::Result<File> {
        self.dir.open_file(&path[self.path_length..])
    }

    pub fn stat_file(&self, path: &[u8]) -> Option<Stat> {
        match &path[self.path_length..] {
            below if below.contains(&b'/') => platform::stat(&self.dir.open_file(below).ok()?).ok(),
            name => self.dir.stat_entry(name).ok(),
        }
    }
}
