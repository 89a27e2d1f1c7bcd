//! Turns one folder's entries into steps: subfolders to visit, and runs of files to read between them.

use super::runs::Runs;
use super::{FolderStep, Listing, Scope, Step, Target, Walk};
use crate::index::{KnownEntries, KnownFile, KnownFolder};
use crate::platform::Kind;
use crate::report::Tally;
use crate::tree::FolderDeny;

pub struct Visit<'a, 'b> {
    walk: &'b Walk<'a>,
    step: &'b FolderStep<'a>,
    /// The scope inside the folder.
    scope: &'b Scope,
    runs: Runs<'a, 'b>,
    deny: Option<FolderDeny<'a>>,
    known: Option<KnownEntries<'a>>,
    /// What the request leaves out.
    left_out: Tally,
}

impl<'a, 'b> Visit<'a, 'b> {
    pub fn new(
        walk: &'b Walk<'a>,
        step: &'b FolderStep<'a>,
        scope: &'b Scope,
        steps: &'b mut Vec<Step<'a>>,
    ) -> Self {
        Visit {
            runs: Runs::new(walk, &step.anchor, steps),
            deny: walk.site.deny.within(&step.path),
            known: step.known.map(KnownFolder::entries),
            walk,
            step,
            scope,
            left_out: Tally::default(),
        }
    }

    /// Takes the listed entries, with the targets among and between them.
    pub fn entries(&mut self, listing: &Listing) {
        let mut targets = self.step.target.iter().flat_map(|target| &target.children).peekable();
        for (position, entry) in listing.entries.iter().enumerate() {
            let name = listing.name(entry);
            self.runs.files_left = listing.entries.len() - position;
            while let Some((earlier, target)) = targets.next_if(|(other, _)| ***other < *name) {
                self.target(earlier, target);
            }
            let target = targets.next_if(|(other, _)| ***other == *name).map(|(_, target)| target);
            let listed = Some((listing, position));
            match target {
                Some(target) if target.named.is_some() || !entry.is_folder() => {
                    self.target(name, target)
                }
                _ if self.is_denied(name, entry.is_folder()) => self.left_out.skipped.denied += 1,
                _ if entry.is_folder() => {
                    let depth = self.step.depth.map(|depth| depth + 1);
                    if self.walk.reaches(depth)
                        && self.runs.passes_filters(&self.step.path, name, true)
                    {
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
                let known = self.known.and_then(|known| known.file(name, None));
                self.file(name, true, known.filter(|known| !known.is_binary()))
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
        self.runs.end_run();
        tally += &self.left_out;
        tally
    }

    fn is_denied(&mut self, name: &[u8], is_folder: bool) -> bool {
        self.deny.as_mut().is_some_and(|deny| deny.denies(name, is_folder))
    }

    fn folder(
        &mut self,
        name: &[u8],
        is_tracked_only: bool,
        depth: Option<u64>,
        target: Option<&'a Target>,
        known: Option<KnownFolder<'a>>,
    ) {
        let anchor = || self.step.anchor.clone();
        if let Some(known) = known.filter(|_| target.is_none())
            && let Some(stretch) = known.stretch(self.scope.fingerprint_with(is_tracked_only))
            && !self.walk.hides_part_of(known)
        {
            return match stretch.count_stops(self.walk.stops()) {
                0 => self.runs.pass(&stretch.tally()),
                _ => self.runs.add_step(Step::Stretch(anchor(), stretch)),
            };
        }
        let (path, anchor) = ([&self.step.path, name, b"/"].concat(), anchor());
        let scope = self.scope.with_tracked_only(is_tracked_only);
        self.runs.add_step(Step::Folder(FolderStep { path, anchor, scope, depth, target, known }));
    }

    fn file(&mut self, name: &[u8], is_named: bool, known: Option<KnownFile<'a>>) {
        let is_lane = |lane: &Option<Vec<u8>>| {
            lane.as_ref().is_some_and(|lane| lane.strip_prefix(&self.step.path[..]) == Some(name))
        };
        if is_lane(&self.walk.pattern_file) {
            self.left_out.skipped.pattern_file += 1;
        } else if is_lane(&self.walk.paths_file) {
            self.left_out.skipped.paths_file += 1;
        } else {
            self.runs.add_file(&self.step.path, name, is_named, known);
        }
    }
}
