//! What the walk hands on to be read: runs of files in path order.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use crate::base::path::folder_of;
use crate::index::KnownFile;
use crate::platform::{self, Dir, Stat};
use crate::report::Tally;

const FILES_WORTH_AN_ANCHOR: usize = 6;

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
}

/// Files that follow each other.
pub struct Run<'a> {
    pub anchor: Arc<Anchor>,
    pub paths: Vec<u8>,
    pub files: Vec<Candidate<'a>>,
    /// What the index ruled out before each of them, and then after the last. It may stop short.
    pub passed: Vec<Tally>,
}

impl<'a> Run<'a> {
    /// Opens the deepest folder that holds all the files, where that costs less than resolving their paths.
    pub fn move_anchor_closer(&mut self) {
        let [first, .., last] = &self.files[..] else { return };
        let (first, last) = (&self.paths[first.path.clone()], &self.paths[last.path.clone()]);
        let shared = first.iter().zip(last).take_while(|(a, b)| a == b).count();
        if self.files.len() >= FILES_WORTH_AN_ANCHOR
            && let Ok(closer) = self.anchor.open_folder(folder_of(&first[..shared]))
        {
            self.anchor = closer;
        }
    }

    /// The file `at` by itself, and then all that follows it.
    pub fn split_at(mut self, at: usize, paths: &[u8]) -> [Run<'a>; 2] {
        let run = |files, passed| Run {
            anchor: self.anchor.clone(),
            paths: paths.to_vec(),
            files,
            passed,
        };
        let later =
            run(self.files.split_off(at + 1), self.passed.into_iter().skip(at + 1).collect());
        [run(self.files.split_off(at), Vec::new()), later]
    }
}
