//! Takes batches in path order, keeps the counts, and applies the bounds on the walk.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::batch::{Batch, Event};
use crate::base::bound::Bound;
use crate::base::request::Selection;
use crate::base::tally::Tally;
use crate::report::Coverage;
use crate::tree::Site;
use crate::walk::{Review, Target, Trail, Walker};

pub struct Ledger<'a> {
    pub site: &'a Site,
    pub selection: &'a Selection,
    pub explains: bool,
    coverage: Coverage,
    pub tally: Tally,
    trail: Trail,
    has_found: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(
        site: &'a Site,
        selection: &'a Selection,
        explains: bool,
        coverage: Coverage,
    ) -> Self {
        let (tally, trail) = Default::default();
        Ledger { site, selection, explains, coverage, tally, trail, has_found: false }
    }

    /// Breaks once the answer is settled.
    pub fn commit<Found>(
        &mut self,
        Batch { paths, events, found, .. }: Batch<Found>,
        take: &mut impl FnMut(&[u8], Found, &mut Coverage) -> ControlFlow<Bound>,
    ) -> ControlFlow<()> {
        let Ledger { site, selection, explains, coverage, tally, trail, has_found } = self;
        let show = |path: Range<usize>| site.show(&paths[path]);
        let end = |coverage: &mut Coverage, bound, path: Option<Range<usize>>| {
            coverage.end(bound, path.map(|path| show(path).into()));
            Break(())
        };
        let mut found = found.into_iter();
        for event in events {
            let mut reached = 0..0;
            match event {
                Event::Counted(counted) => {
                    *tally += &counted;
                    reached = 0..paths.len();
                }
                Event::Read { path, size, bytes_read } => {
                    tally.text_bytes += size;
                    coverage.stats.files_read += 1;
                    coverage.stats.bytes_read += bytes_read;
                    reached = path;
                }
                Event::Found(path) => {
                    let found = found.next().expect("each such event has its find");
                    *has_found = true;
                    if let Break(bound) = take(&paths[path], found, coverage) {
                        return end(coverage, bound, None);
                    }
                }
                Event::Binary(path) => {
                    tally.skipped.binary += 1;
                    if *explains {
                        coverage.note(format!("left out {}: binary", show(path)));
                    }
                }
                Event::Unsearched(kind, path) => coverage.name_unsearched(kind, &show(path)),
                Event::Visited(footprint) => trail.add(&paths, *footprint),
                Event::Denied(rule) => *coverage.denied_by.entry(rule).or_default() += 1,
                Event::Explained(path, reason) => {
                    coverage.note(format!("left out {}: {reason}", site.show(&path)))
                }
                Event::Missed { bound: Bound::Changed | Bound::Unreadable, path, .. }
                    if site.is_masked(b"", &paths[path.clone()]) =>
                {
                    tally.skipped.special += 1
                }
                Event::Missed { bound, path, cause } => coverage.miss(bound, &show(path), cause),
                Event::Ended { bound: Bound::WalkBudget, path } => {
                    tally.scanned += selection.walk_budget + 1;
                    reached = path;
                }
                Event::Ended { bound, path } => return end(coverage, bound, Some(path)),
            }
            if tally.scanned > selection.walk_budget {
                tally.scanned = selection.walk_budget;
                return end(coverage, Bound::WalkBudget, Some(reached));
            }
            if tally.text_bytes > selection.max_total_bytes {
                return end(coverage, Bound::MaxTotalBytes, Some(reached));
            }
        }
        Continue(())
    }

    /// `is_whole` if no bound ended the walk.
    pub fn into_coverage(mut self, walker: &Walker, targets: &Target, is_whole: bool) -> Coverage {
        let review = Review { walker, targets, trail: &self.trail, tally: &self.tally };
        let links = is_whole.then(|| review.links());
        let repositories = (is_whole && !self.has_found).then(|| review.ignored_repositories());
        for (kind, path) in
            [Some(review.absent()), links, repositories].into_iter().flatten().flatten()
        {
            self.coverage.name_unsearched(kind, &self.site.show(&path));
        }
        self.tally += &Tally { skipped: self.coverage.skipped, ..Tally::default() };
        let Tally { scanned, skipped, .. } = self.tally;
        Coverage {
            scanned,
            skipped,
            selected_any_file: walker.selected_any_file(),
            ..self.coverage
        }
    }
}
