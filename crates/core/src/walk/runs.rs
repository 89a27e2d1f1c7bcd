//! Gathers the files that a request selects into runs, with the counts for what the cache rules out.

use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::anchor::Anchor;
use super::cache::CachedFile;
use super::listing::Notes;
use super::step::{Candidate, Run, Step};
use super::walker::Walker;
use crate::base::tally::{Skipped, Tally};

/// Enough files to make scheduling cheap, and few enough to share them out evenly.
const FILES_PER_RUN: usize = 32;
const NAMES_PER_RUN: usize = 4096;
const USUAL_NAME_BYTES: usize = 24;

pub struct Runs<'a, 'b> {
    walk: &'b Walker<'a>,
    anchor: &'b Arc<Anchor>,
    steps: &'b mut Vec<Step<'a>>,
    /// The most files that are still to come, for sizing a run.
    pub files_left: usize,
    /// The run in the making. Past the last file's path, `paths` holds that of the entry in hand.
    paths: Vec<u8>,
    files: Vec<Candidate>,
    passed: Vec<Tally>,
    pub notes: Notes,
}

impl<'a, 'b> Runs<'a, 'b> {
    pub fn new(
        walk: &'b Walker<'a>,
        anchor: &'b Arc<Anchor>,
        steps: &'b mut Vec<Step<'a>>,
    ) -> Self {
        let (paths, files, passed, notes) = Default::default();
        Runs { walk, anchor, steps, files_left: 0, paths, files, passed, notes }
    }

    pub fn add_file(
        &mut self,
        folder: &[u8],
        name: &[u8],
        is_named: bool,
        cached: Option<CachedFile>,
    ) {
        let walk = self.walk;
        let unneeded =
            cached.filter(|it| it.is_trusted && !it.is_needed && it.unsearched.is_none());
        let ruled_out = walk.cache.zip(unneeded).map(|(cache, file)| cache.tally_of_file(file));
        // Of a plain text file without a match only the bytes count. Those may be too many, which matters only
        // near a bound on them, where no cache is used.
        let is_plain = |tally: Tally| tally.skipped.binary == 0;
        let is_selected = walk.selected_any_file.load(Relaxed);
        let needs_filters = !(is_named || is_selected && ruled_out.is_some_and(is_plain));
        if needs_filters && !self.passes_filters(folder, name, false) {
            return;
        }
        // Reading a file shows what it really is, and so has the cache.
        if walk.wants_names_only && cached.is_none() && walk.site.is_masked(folder, name) {
            let skipped = Skipped { special: 1, ..Skipped::default() };
            return self.pass(&Tally { skipped, ..Tally::default() });
        }
        if !is_selected {
            walk.selected_any_file.store(true, Relaxed);
        }
        if let Some(tally) = ruled_out {
            return self.pass(&tally);
        }

        let full = if walk.wants_names_only { NAMES_PER_RUN } else { FILES_PER_RUN };
        if self.files.capacity() == 0 {
            let expected = self.files_left.clamp(1, FILES_PER_RUN);
            self.files.reserve_exact(expected);
            self.paths.reserve(expected * (folder.len() + USUAL_NAME_BYTES));
        }
        let start = self.write_path(folder, name);
        self.files.push(Candidate { path: start..self.paths.len(), is_named, cached });
        if self.files.len() == full {
            self.end_run();
        }
    }

    pub fn passes_filters(&mut self, folder: &[u8], name: &[u8], is_folder: bool) -> bool {
        let Walker { filters, site, .. } = self.walk;
        if !if is_folder { filters.can_drop_folders() } else { filters.can_drop_files() } {
            return true;
        }
        let start = self.write_path(folder, name);
        let passes = filters.keep(site, &self.paths[start..], name, is_folder);
        if !passes && self.walk.explains {
            self.notes.push((self.paths[start..].into(), "a glob, a type or being hidden".into()));
        }
        passes
    }

    /// Counts what needs no reading, at this place in the order.
    pub fn pass(&mut self, tally: &Tally) {
        if self.passed.capacity() == 0 {
            self.passed.reserve_exact(self.files_left.min(FILES_PER_RUN) + 1);
        }
        self.passed.resize(self.files.len() + 1, Tally::default());
        self.passed[self.files.len()] += tally;
    }

    /// Puts a step of another kind behind the files so far.
    pub fn add_step(&mut self, step: Step<'a>) {
        self.end_run();
        self.steps.push(step);
    }

    pub fn end_run(&mut self) {
        if !self.files.is_empty() || !self.passed.is_empty() {
            self.steps.push(Step::Files(Run {
                anchor: self.anchor.clone(),
                paths: take(&mut self.paths),
                files: take(&mut self.files),
                passed: take(&mut self.passed),
            }));
        }
    }

    /// Returns where in `paths` it starts.
    fn write_path(&mut self, folder: &[u8], name: &[u8]) -> usize {
        let start = self.files.last().map_or(0, |file| file.path.end);
        self.paths.truncate(start);
        self.paths.extend_from_slice(folder);
        self.paths.extend_from_slice(name);
        start
    }
}
