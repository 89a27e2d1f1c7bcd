//! Takes batches in path order, keeps the counts, and applies the bounds on the walk.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::batch::{Batch, Event};
use crate::base::bound::Bound;
use crate::base::request::Selection;
use crate::base::tally::Tally;
use crate::report::Coverage;
use crate::tree::Site;

pub struct Ledger<'a> {
    pub site: &'a Site,
    pub selection: &'a Selection,
    pub explains: bool,
    pub coverage: Coverage,
    pub tally: Tally,
}

impl Ledger<'_> {
    /// Breaks once the answer is settled.
    pub fn commit<Found>(
        &mut self,
        Batch { paths, events, found, .. }: Batch<Found>,
        take: &mut impl FnMut(&[u8], Found, &mut Coverage) -> ControlFlow<Bound>,
    ) -> ControlFlow<()> {
        let Ledger { site, selection, explains, coverage, tally } = self;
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
                Event::Read { path, size, bytes_read, is_other_encoding } => {
                    tally.text_bytes += size;
                    tally.other_encodings += u32::from(is_other_encoding);
                    coverage.stats.files_read += 1;
                    coverage.stats.bytes_read += bytes_read;
                    reached = path;
                }
                Event::Found(path) => {
                    let found = found.next().expect("each such event has its find");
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
                Event::Denied(rule) => *coverage.denied_by.entry(rule).or_default() += 1,
                Event::Explained(path, reason) => {
                    coverage.note(format!("left out {}: {reason}", site.show(&path)))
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

    pub fn into_coverage(mut self) -> Coverage {
        self.tally += &Tally { skipped: self.coverage.skipped, ..Tally::default() };
        let Tally { scanned, skipped, other_encodings, .. } = self.tally;
        Coverage { scanned, skipped, met_other_encoding: other_encodings > 0, ..self.coverage }
    }
}
