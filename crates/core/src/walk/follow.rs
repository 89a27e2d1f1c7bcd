//! The walk through a stretch that the index vouches for, which needs no folder to be visited.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::runs::Runs;
use super::{Anchor, Step, Walk};
use crate::base::path::name_of;
use crate::base::request::Mode;
use crate::index::{FolderRecord, KnownFolder, Stops, Stretch};
use crate::report::{Batch, Bound, Event};

/// How many stops make a step: where most of them are read, where some are, and where they are only listed.
const MARKED_FILES_PER_STEP: usize = 12;
const FILES_PER_STEP: usize = 128;
const NAMES_PER_STEP: usize = 1024;
/// A long stretch is cut up bit by bit, since a capped search may not get far.
const STEPS_AT_ONCE: usize = 32;

impl<'a> Walk<'a> {
    /// Whether the request leaves out something that the index counts below this folder, filtered files aside.
    pub(super) fn hides_part_of(&self, known: KnownFolder) -> bool {
        let Walk { site, filters, request, pattern_file, paths_file, .. } = self;
        let is_filtered = |FolderRecord { path, is_filtered, .. }: &FolderRecord, key| {
            is_filtered.get(key, || {
                !filters.keep(&site.show(path), name_of(&path[..path.len() - 1]), true)
            })
        };
        let holds_denied = |folder: &FolderRecord, key| {
            folder.holds_denied.get(key, || {
                let (listing, deny) = (&folder.listing, site.deny.within(&folder.path));
                deny.is_some_and(|mut deny| {
                    listing.entries.iter().any(|it| deny.denies(listing.name(it), it.is_folder()))
                })
            })
        };
        request.max_depth.is_some()
            || pattern_file
                .iter()
                .chain(paths_file)
                .any(|lane| lane.starts_with(&known.record().path))
            || site
                .deny
                .fingerprint()
                .is_some_and(|key| known.subtree().any(|it| holds_denied(it, key)))
            || filters
                .folder_print
                .is_some_and(|key| known.subtree().any(|it| is_filtered(it, key)))
    }

    /// Adds the steps for a stretch: shorter stretches, or else its files.
    pub fn follow(
        &self,
        anchor: Arc<Anchor>,
        mut stretch: Stretch<'a>,
        steps: &mut Vec<Step<'a>>,
    ) -> Batch {
        if self.deadline.is_due() {
            return Batch { events: vec![Event::ended(Bound::Timeout, 0..0)], ..Batch::default() };
        }
        let stops = self.stops();
        let length = match self.request.mode {
            Mode::List => NAMES_PER_STEP,
            _ if stretch.is_dense(stops) => FILES_PER_STEP,
            _ => MARKED_FILES_PER_STEP,
        };
        let starts = std::iter::from_fn(|| stretch.split_after(length, stops)).take(STEPS_AT_ONCE);
        steps.extend(starts.map(|start| Step::Stretch(anchor.clone(), start)));
        if !steps.is_empty() {
            steps.push(Step::Stretch(anchor, stretch));
            return Batch::default();
        }

        let mut runs = Runs::new(self, &anchor, steps);
        runs.files_left = length;
        while let Some((passed, stop)) = stretch.next_stop(stops) {
            runs.pass(&passed);
            runs.add_file(stop.folder, stop.name, false, Some(stop.file));
        }
        runs.pass(&stretch.tally());
        runs.end_run();
        Batch::default()
    }

    pub(super) fn stops(&self) -> Stops {
        if self.seeks_any_file && !self.selected_any_file.load(Relaxed) {
            Stops::All
        } else {
            Stops::Marked
        }
    }
}
