//! What the walk hands on to be read: runs of files in path order.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::index::KnownFile;
use crate::platform::{self, Dir, Stat};
use crate::report::Tally;

/// An open folder, through which the paths below it are reached.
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

pub struct Candidate<'a> {
    /// Where its path lies in the run's `paths`.
    pub path: Range<usize>,
    pub is_named: bool,
    pub known: Option<KnownFile<'a>>,
    /// What the index ruled out between the candidate before and this one.
    pub passed: Option<Box<Tally>>,
}

/// Neighbouring files of one folder.
pub struct Run<'a> {
    pub anchor: Arc<Anchor>,
    pub paths: Vec<u8>,
    pub files: Vec<Candidate<'a>>,
    /// What the index ruled out after the last of them.
    pub passed: Option<Box<Tally>>,
}

impl<'a> Run<'a> {
    /// The file `at` by itself, and then all that follows it.
    pub fn split_at(mut self, at: usize, paths: &[u8]) -> [Run<'a>; 2] {
        let run = |files, passed| Run {
            anchor: self.anchor.clone(),
            paths: paths.to_vec(),
            files,
            passed,
        };
        let later = self.files.split_off(at + 1);
        [run(self.files.split_off(at), None), run(later, self.passed)]
    }
}
