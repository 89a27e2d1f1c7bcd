//! Turns one folder's entries into steps: subfolders to visit, and runs of files to read between them.

use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

use super::{Candidate, FolderStep, Listing, Run, Scope, Step, Target, Walk};
use crate::deny::FolderDeny;
use crate::index::{KnownEntries, KnownFile, KnownFolder};
use crate::platform::Kind;
use crate::report::Tally;
use crate::request::Mode;

/// Enough files to make scheduling cheap, and few enough to share them out evenly.
const FILES_PER_RUN: usize = 32;
const USUAL_NAME_BYTES: usize = 20;
const NAMES_PER_RUN: usize = 4096;
/// From this many files on, opening their folder costs less than resolving each one's whole path.
const FILES_WORTH_AN_ANCHOR: usize = 6;

pub struct Visit<'a, 'b> {
    walk: &'b Walk<'a>,
    step: &'b FolderStep<'a>,
    /// The scope inside the folder.
    scope: &'b Scope,
    steps: &'b mut Vec<Step<'a>>,
    deny: Option<FolderDeny<'a>>,
    known: Option<KnownEntries<'a>>,
    /// What the request leaves out.
    left_out: Tally,
    /// How many entries are still to come, for sizing a run.
    entries_left: usize,
    /// The run in the making. Past the last file's path, `paths` holds that of the entry in hand.
    paths: Vec<u8>,
    files: Vec<Candidate<'a>>,
    passed: Option<Box<Tally>>,
}

impl<'a, 'b> Visit<'a, 'b> {
    pub fn new(
        walk: &'b Walk<'a>,
        step: &'b FolderStep<'a>,
        scope: &'b Scope,
        steps: &'b mut Vec<Step<'a>>,
    ) -> Self {
        Visit {
            deny: walk.site.deny.within(&step.path),
            known: step.known.map(KnownFolder::entries),
            walk,
            step,
            scope,
            steps,
            left_out: Tally::default(),
            entries_left: 0,
            paths: Vec::new(),
            files: Vec::new(),
            passed: None,
        }
    }

    /// Takes the listed entries, with the targets among and between them.
    pub fn entries(&mut self, listing: &Listing) {
        let mut targets = self.step.target.iter().flat_map(|target| &target.children).peekable();
        for (position, entry) in listing.entries.iter().enumerate() {
            let name = listing.name(entry);
            self.entries_left = listing.entries.len() - position;
            while let Some((earlier, target)) = targets.next_if(|(other, _)| ***other < *name) {
                self.target(earlier, target);
            }
            let target = targets.next_if(|(other, _)| ***other == *name).map(|(_, target)| target);
            let listed = Some((listing, position));
            match target {
                Some(target) if target.named.is_some() || !entry.is_folder() => {
                    self.target(name, target)
                }
                _ if self
                    .deny
                    .as_mut()
                    .is_some_and(|deny| deny.denies(name, entry.is_folder())) =>
                {
                    self.left_out.skipped.denied += 1
                }
                _ if entry.is_folder() => {
                    let depth = self.step.depth.map(|depth| depth + 1);
                    if self.walk.reaches(depth) && self.passes_filters(name, true) {
                        let known = self.known.and_then(|known| known.folder(name, listed));
                        self.folder(name, entry.is_tracked_only, depth, target, known);
                    } else if let Some(target) = target {
                        self.target(name, target);
                    }
                }
                _ => self.file(name, false, self.known.and_then(|known| known.file(name, listed))),
            }
        }
        targets.for_each(|(name, target)| self.target(name, target));
    }

    /// Takes a target, or a folder on the way to one. No rule or filter applies to it.
    pub fn target(&mut self, name: &[u8], target: &'a Target) {
        match target.named {
            Some(Kind::File) => {
                self.file(name, true, self.known.and_then(|known| known.file(name, None)))
            }
            Some(Kind::Special | Kind::Symlink) => self.left_out.skipped.special += 1,
            named => {
                let known = self.known.and_then(|known| known.folder(name, None));
                self.folder(name, false, named.map(|_| 0), Some(target), known)
            }
        }
    }

    /// Adds what the request left out to `tally`.
    pub fn finish(mut self, mut tally: Tally) -> Tally {
        self.end_run();
        tally += &self.left_out;
        tally
    }

    fn folder(
        &mut self,
        name: &[u8],
        is_tracked_only: bool,
        depth: Option<u64>,
        target: Option<&'a Target>,
        known: Option<KnownFolder<'a>>,
    ) {
        let inherited = self.scope.fingerprint_with(is_tracked_only);
        if let Some(known) = known.filter(|_| target.is_none())
            && let Some(totals) = known.ruled_out(inherited)
            && self.counts_stand(&totals)
            && !self.walk.hides_part_of(known)
        {
            return self.pass(&totals);
        }
        self.end_run();
        let (path, anchor) = ([&self.step.path, name, b"/"].concat(), self.step.anchor.clone());
        let scope = self.scope.with_tracked_only(is_tracked_only);
        self.steps.push(Step::Folder(FolderStep { path, anchor, scope, depth, target, known }));
    }

    fn file(&mut self, name: &[u8], is_named: bool, known: Option<KnownFile<'a>>) {
        let walk = self.walk;
        let is_lane = |lane: &Option<Vec<u8>>| {
            lane.as_ref().is_some_and(|lane| lane.strip_prefix(&self.step.path[..]) == Some(name))
        };
        if is_lane(&walk.pattern_file) {
            return self.left_out.skipped.pattern_file += 1;
        }
        if is_lane(&walk.paths_file) {
            return self.left_out.skipped.paths_file += 1;
        }
        let known = known.filter(|known| !(is_named && known.is_binary()));
        let ruled_out = known.and_then(|known| known.ruled_out());
        let needs_filters = !is_named && !ruled_out.is_some_and(|tally| self.counts_stand(&tally));
        if needs_filters && !self.passes_filters(name, false) {
            return;
        }
        if !walk.selected_any_file.load(Relaxed) {
            walk.selected_any_file.store(true, Relaxed);
        }
        if let Some(tally) = ruled_out {
            return self.pass(&tally);
        }

        if self.files.capacity() == 0 {
            let expected = self.entries_left.clamp(1, FILES_PER_RUN);
            self.files.reserve_exact(expected);
            self.paths.reserve(expected * (self.step.path.len() + USUAL_NAME_BYTES));
        }
        let start = self.write_path(name);
        self.files.push(Candidate {
            path: start..self.paths.len(),
            is_named,
            known,
            passed: self.passed.take(),
        });
        if self.files.len()
            == if walk.request.mode == Mode::List { NAMES_PER_RUN } else { FILES_PER_RUN }
        {
            self.end_run();
        }
    }

    /// Whether the index's counts for files without a match hold, whichever of them the filters keep.
    /// Their bytes may be too many, which `search` allows for.
    fn counts_stand(&self, tally: &Tally) -> bool {
        let is_selected = self.walk.selected_any_file.load(Relaxed);
        let is_plain = tally.skipped.binary == 0 && tally.other_encodings == 0;
        is_selected && (is_plain || !self.walk.filters.can_drop_files())
    }

    fn passes_filters(&mut self, name: &[u8], is_folder: bool) -> bool {
        let Walk { filters, site, .. } = self.walk;
        if !if is_folder { filters.can_drop_folders() } else { filters.can_drop_files() } {
            return true;
        }
        let start = self.write_path(name);
        filters.keep(&site.show(&self.paths[start..]), name, is_folder)
    }

    /// Returns where in `paths` it starts.
    fn write_path(&mut self, name: &[u8]) -> usize {
        let start = self.files.last().map_or(0, |file| file.path.end);
        self.paths.truncate(start);
        self.paths.extend_from_slice(&self.step.path);
        self.paths.extend_from_slice(name);
        start
    }

    fn pass(&mut self, tally: &Tally) {
        **self.passed.get_or_insert_default() += tally;
    }

    fn end_run(&mut self) {
        if self.files.is_empty() && self.passed.is_none() {
            return;
        }
        let FolderStep { anchor, path, .. } = self.step;
        let opens_many =
            self.files.len() >= FILES_WORTH_AN_ANCHOR && self.walk.request.mode != Mode::List;
        let nearer = opens_many.then(|| anchor.open_folder(path).ok()).flatten();
        self.steps.push(Step::Files(Run {
            anchor: nearer.unwrap_or_else(|| anchor.clone()),
            paths: take(&mut self.paths),
            files: take(&mut self.files),
            passed: self.passed.take(),
        }));
    }
}
