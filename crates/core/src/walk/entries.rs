//! Turns one folder's entries into steps: subfolders to visit, and runs of files to read between them.

use std::ops::Range;

use super::cache::{CachedFile, CachedFolder, Listed, Span};
use super::listing::{Listing, Notes};
use super::runs::Runs;
use super::scope::Scope;
use super::step::{FolderStep, Step};
use super::targets::Target;
use super::trail::Footprint;
use super::walker::Walker;
use crate::base::tally::Tally;
use crate::platform::Kind;
use crate::tree::FolderDeny;

const FILES_WORTH_A_SPAN: usize = 24;

/// What the request leaves out of a folder.
#[derive(Default)]
pub struct LeftOut {
    pub tally: Tally,
    /// For each denied entry, the number of its rule.
    pub denied_by: Vec<usize>,
    pub notes: Notes,
    pub footprint: Box<Footprint>,
}

pub struct Entries<'a, 'b> {
    walk: &'b Walker<'a>,
    step: &'b FolderStep<'a>,
    /// The scope inside the folder.
    scope: &'b Scope,
    runs: Runs<'a, 'b>,
    deny: Option<FolderDeny<'a>>,
    may_be_work_tree: bool,
    left_out: LeftOut,
}

impl<'a, 'b> Entries<'a, 'b> {
    pub fn new(
        walk: &'b Walker<'a>,
        step: &'b FolderStep<'a>,
        scope: &'b Scope,
        steps: &'b mut Vec<Step<'a>>,
    ) -> Self {
        let (runs, deny) =
            (Runs::new(walk, &step.anchor, steps), walk.site.deny.within(&step.path));
        Entries {
            walk,
            step,
            scope,
            runs,
            deny,
            may_be_work_tree: true,
            left_out: LeftOut::default(),
        }
    }

    /// Takes the listed entries, with the targets among and between them.
    pub fn add_listed(&mut self, listing: &Listing) {
        self.may_be_work_tree = listing.markers.git;
        *self.left_out.footprint = Footprint {
            scope: Some(self.scope.clone()),
            asides: listing.asides.clone(),
            has_submodules: listing.markers.gitmodules,
            ..Footprint::default()
        };
        let mut targets = self.step.target.iter().flat_map(|target| &target.children).peekable();
        let mut spans = self.spans_of_files(listing).into_iter().peekable();
        let mut positions = 0..listing.entries.len();
        while let Some(position) = positions.next() {
            if let Some((at, span)) = spans.next_if(|(at, _)| at.start == position) {
                self.walk.add_span(span, &self.step.anchor, &mut self.runs);
                positions.start = at.end;
                continue;
            }
            let entry = &listing.entries[position];
            let name = listing.name(entry);
            self.runs.files_left = listing.entries.len() - position;
            while let Some((earlier, target)) = targets.next_if(|(other, _)| ***other < *name) {
                self.add_target(earlier, target);
            }
            let target = targets.next_if(|(other, _)| ***other == *name).map(|(_, target)| target);
            let listed = Some((listing, position));
            match target {
                Some(target) if target.named.is_some() || !entry.is_folder() => {
                    self.add_target(name, target)
                }
                _ if self.denies(name, entry.is_folder()) => {}
                _ if entry.is_folder() => {
                    let depth = self.step.depth.map(|depth| depth + 1);
                    if self.walk.reaches(depth)
                        && self.runs.passes_filters(&self.step.path, name, true)
                    {
                        let cached = self.cached_folder(name, listed);
                        self.add_folder(name, entry.is_tracked_only, depth, target, cached);
                    } else if let Some(target) = target {
                        self.add_target(name, target);
                    }
                }
                _ => self.add_file(name, false, self.cached_file(name, listed)),
            }
        }
        targets.for_each(|(name, target)| self.add_target(name, target));
    }

    /// Takes a target, or a folder on the way to one. No rule or filter applies to it.
    pub fn add_target(&mut self, name: &[u8], target: &'a Target) {
        match target.named {
            Some(Kind::File) => {
                // A binary file is searched when it is named, and the cache knows nothing of its text.
                let is_text = |&file: &CachedFile| {
                    self.walk.cache.is_some_and(|it| it.tally_of_file(file).skipped.binary == 0)
                };
                self.add_file(name, true, self.cached_file(name, None).filter(is_text))
            }
            Some(Kind::Special | Kind::Symlink) => self.left_out.tally.skipped.special += 1,
            named => {
                let cached = self.cached_folder(name, None);
                self.add_folder(name, false, named.map(|_| 0), Some(target), cached)
            }
        }
    }

    pub fn finish(mut self) -> LeftOut {
        self.runs.end_run();
        if self.may_be_work_tree {
            self.left_out.footprint.repository =
                self.scope.repository_at(&self.step.path, &self.walk.site.boundary);
        }
        LeftOut { notes: self.runs.notes, ..self.left_out }
    }

    /// The long runs of files that have not changed, by their positions, in order.
    fn spans_of_files(&self, listing: &Listing) -> Vec<(Range<usize>, Span)> {
        let FolderStep { path, cached, target, .. } = self.step;
        let (mut spans, mut runs) = (Vec::new(), Vec::new());
        let is_plain = |&folder: &CachedFolder| {
            listing.entries.len() >= FILES_WORTH_A_SPAN
                && target.is_none_or(|target| target.children.is_empty())
                && self.walk.takes_all_files_in(path, folder)
        };
        let Some((cache, folder)) = self.walk.cache.zip(cached.filter(is_plain)) else {
            return spans;
        };
        let mut end = listing.entries.len();
        for files in listing.entries.rsplit(|entry| entry.is_folder()) {
            runs.push(end - files.len()..end);
            end = end.saturating_sub(files.len() + 1);
        }
        while let Some(at) = runs.pop() {
            if at.len() < FILES_WORTH_A_SPAN {
                continue;
            }
            match cache.span_of_files(folder, listing, at.clone()) {
                Some(span) => spans.push((at, span)),
                None => runs.extend([
                    at.start.midpoint(at.end)..at.end,
                    at.start..at.start.midpoint(at.end),
                ]),
            }
        }
        spans
    }

    fn denies(&mut self, name: &[u8], is_folder: bool) -> bool {
        let rule = self.deny.as_mut().and_then(|deny| deny.rule_against(name, is_folder));
        self.left_out.denied_by.extend(rule);
        self.left_out.tally.skipped.denied += u32::from(rule.is_some());
        rule.is_some()
    }

    fn cached_folder(&self, name: &[u8], listed: Listed) -> Option<CachedFolder> {
        self.walk.cache?.subfolder(self.step.cached?, name, listed)
    }

    fn cached_file(&self, name: &[u8], listed: Listed) -> Option<CachedFile> {
        self.walk.cache?.file(self.step.cached?, name, listed)
    }

    fn add_folder(
        &mut self,
        name: &[u8],
        is_tracked_only: bool,
        depth: Option<u64>,
        target: Option<&'a Target>,
        cached: Option<CachedFolder>,
    ) {
        let FolderStep { path: parent, anchor, .. } = self.step;
        let inherited = self.scope.fingerprint_with(is_tracked_only);
        if let Some(cached) = cached.filter(|_| target.is_none())
            && let Some(span) = self.walk.span_of((parent, name), cached, inherited)
        {
            self.left_out.footprint.spans.push(span.clone());
            return self.walk.add_span(span, anchor, &mut self.runs);
        }
        let (path, anchor) = ([parent, name, b"/"].concat(), anchor.clone());
        let scope = self.scope.with_tracked_only(is_tracked_only);
        self.runs.add_step(Step::Folder(FolderStep { path, anchor, scope, depth, target, cached }));
    }

    fn add_file(&mut self, name: &[u8], is_named: bool, cached: Option<CachedFile>) {
        let is = |path: &Option<Vec<u8>>| {
            path.as_ref().is_some_and(|path| path.strip_prefix(&self.step.path[..]) == Some(name))
        };
        if is(&self.walk.pattern_file) {
            self.left_out.tally.skipped.pattern_file += 1;
        } else if is(&self.walk.paths_file) {
            self.left_out.tally.skipped.paths_file += 1;
        } else {
            self.runs.add_file(&self.step.path, name, is_named, cached);
        }
    }
}
