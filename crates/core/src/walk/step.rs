//! The units of a walk's work. Each step's own steps come before its next sibling's.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::anchor::Anchor;
use super::cache::{CachedFile, CachedFolder, Span};
use super::listing::OpenFolder;
use super::scope::Scope;
use super::targets::Target;
use crate::base::path::folder_of;
use crate::base::tally::Tally;
use crate::platform::Dir;
use crate::tree::Site;

const FILES_WORTH_AN_ANCHOR: usize = 6;

pub enum Step<'a> {
    Folder(FolderStep<'a>),
    Span(Arc<Anchor>, Span),
    /// The walk's output.
    Files(Run),
}

pub struct FolderStep<'a> {
    pub path: Vec<u8>,
    /// The nearest folder that is open.
    pub(super) anchor: Arc<Anchor>,
    /// What it inherits.
    pub scope: Scope,
    /// Levels below the target that holds it. None for a folder that only lies on the way to one.
    pub(super) depth: Option<u64>,
    pub(super) target: Option<&'a Target>,
    pub cached: Option<CachedFolder>,
}

impl FolderStep<'_> {
    pub(super) fn open(&mut self) -> io::Result<&Dir> {
        self.anchor = self.anchor.open_folder(&self.path)?;
        Ok(&self.anchor.dir)
    }

    /// It must have been opened.
    pub(super) fn opened<'b>(&'b self, site: &'b Site) -> OpenFolder<'b> {
        OpenFolder {
            dir: &self.anchor.dir,
            path: &self.path,
            boundary: &site.boundary,
            scope: &self.scope,
            is_named: self.depth == Some(0),
        }
    }
}

pub struct Candidate {
    /// Where its path lies in the run's `paths`.
    pub path: Range<usize>,
    pub is_named: bool,
    pub cached: Option<CachedFile>,
}

/// Files that follow each other.
pub struct Run {
    pub anchor: Arc<Anchor>,
    pub paths: Vec<u8>,
    pub files: Vec<Candidate>,
    /// What the cache ruled out before each of them, and then after the last. It may stop short.
    pub passed: Vec<Tally>,
}

impl Run {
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

    /// Takes off the file `at` and all that follows it. `paths` are the run's own.
    pub fn split_off(&mut self, at: usize, paths: &[u8]) -> Run {
        let passed = self.passed.split_off(at.min(self.passed.len()));
        Run {
            anchor: self.anchor.clone(),
            paths: paths.to_vec(),
            files: self.files.split_off(at),
            passed,
        }
    }
}
