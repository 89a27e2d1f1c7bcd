//! The walk through a span that the cache vouches for: from one file that may be needed straight to the next,
//! with the counts for all between.

use std::iter::from_fn;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::anchor::Anchor;
use super::cache::{Cache, CachedFolder, FolderMemos, Span};
use super::listing::Listing;
use super::runs::Runs;
use super::scope::ScopePrint;
use super::step::Step;
use super::walker::Walker;
use crate::base::path::{folder_of, name_of};

/// How many files make a step: where most of them are read, where some are, and where they are only listed.
const LIKELY_FILES_PER_STEP: usize = 12;
const FILES_PER_STEP: usize = 128;
const NAMES_PER_STEP: usize = 1024;
/// A long span is cut up bit by bit, since a capped search may not get far.
const STEPS_AT_ONCE: usize = 32;

impl<'a> Walker<'a> {
    /// Adds the steps for a span: shorter spans, or else its files.
    pub fn follow(&self, anchor: Arc<Anchor>, mut span: Span, steps: &mut Vec<Step<'a>>) {
        let cache = self.cache.expect("spans come from the cache");
        let length = match cache.is_dense() {
            _ if self.wants_names_only => NAMES_PER_STEP,
            true => FILES_PER_STEP,
            false => LIKELY_FILES_PER_STEP,
        };
        let starts = from_fn(|| cache.split_span(&mut span, length)).take(STEPS_AT_ONCE);
        steps.extend(starts.map(|start| Step::Span(anchor.clone(), start)));
        if !steps.is_empty() {
            return steps.push(Step::Span(anchor, span));
        }

        let mut runs = Runs::new(self, &anchor, steps);
        runs.files_left = length;
        while let Some(passed) = cache.split_span(&mut span, 0) {
            runs.pass(&cache.tally_of_span(&passed));
            let (folder, name, file) = cache.file_in_span(span.files.start);
            span.files.start += 1;
            runs.add_file(folder, name, false, Some(file));
        }
        runs.pass(&cache.tally_of_span(&span));
        runs.end_run();
    }

    /// The span of the folder `name` in `parent`, if the cache's counts for it are this walk's too.
    pub(super) fn span_of(
        &self,
        (parent, name): (&[u8], &[u8]),
        cached: CachedFolder,
        inherited: ScopePrint,
    ) -> Option<Span> {
        let Walker { site, filters, selection, .. } = self;
        let is_below =
            |path: &[u8]| path.strip_prefix(parent).is_some_and(|it| it.starts_with(name));
        if self.explains || selection.max_depth.is_some() || self.input_files().any(is_below) {
            return None;
        }
        let (cache, span) = (self.cache?, self.cache?.span(cached, inherited)?);
        let is_partly_hidden = |path: &[u8], listing: &Listing, memos: &FolderMemos| {
            let is_filtered = || !filters.keep(site, path, name_of(&path[..path.len() - 1]), true);
            self.holds_denied(path, listing, memos)
                || filters.folder_print.is_some_and(|key| memos.is_filtered.get(key, is_filtered))
        };
        let may_hide = site.deny.fingerprint.is_some() || filters.can_drop_folders();
        (!may_hide || !cache.any_folder(span.folders.clone(), &is_partly_hidden)).then_some(span)
    }

    /// Whether nothing but the filters leaves out any file that the cache has for the folder at `path`.
    pub(super) fn takes_all_files_in(
        &self,
        path: &[u8],
        CachedFolder { id, .. }: CachedFolder,
    ) -> bool {
        let holds_denied = |cache: &dyn Cache| {
            let folder = id as usize..id as usize + 1;
            cache
                .any_folder(folder, &|path, listing, memos| self.holds_denied(path, listing, memos))
        };
        !self.explains
            && !self.input_files().any(|file| folder_of(file) == path)
            && !self.cache.is_some_and(holds_denied)
    }

    /// Adds a step for the span, or only its counts if it has no file to look at.
    pub(super) fn add_span(&self, span: Span, anchor: &Arc<Anchor>, runs: &mut Runs<'a, '_>) {
        if self.filters.can_drop_files() && !self.selected_any_file.load(Relaxed) {
            self.early_spans.lock().push(span.clone());
        }
        match self.cache.filter(|cache| cache.split_span(&mut span.clone(), 0).is_none()) {
            Some(cache) => runs.pass(&cache.tally_of_span(&span)),
            None => runs.add_step(Step::Span(anchor.clone(), span)),
        }
    }

    fn input_files(&self) -> impl Iterator<Item = &[u8]> {
        self.pattern_file.iter().chain(&self.paths_file).map(Vec::as_slice)
    }

    fn holds_denied(&self, path: &[u8], listing: &Listing, memos: &FolderMemos) -> bool {
        let look = || {
            let mut entries = listing.entries.iter();
            self.site.deny.within(path).is_some_and(|mut deny| {
                entries.any(|it| deny.rule_against(listing.name(it), it.is_folder()).is_some())
            })
        };
        self.site.deny.fingerprint.is_some_and(|key| memos.holds_denied.get(key, look))
    }
}
