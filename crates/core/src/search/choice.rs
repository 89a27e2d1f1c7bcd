//! Takes what each file gave, in path order, and settles which reading answers.
//!
//! Invariant: the choice depends only on what matches where, never on the page. Only the first reading's rows
//! leave at once, since any other's may still be replaced.

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::Ordering::Relaxed;

use super::progress::Progress;
use super::readings::{Finding, Readings, Set};
use crate::base::bound::Bound;
use crate::exec::Deadline;
use crate::report::Coverage;

pub struct Choice<'a> {
    readings: &'a Readings<'a>,
    deadline: &'a Deadline,
    /// The first reading that has matched so far.
    pub chosen: Option<usize>,
    /// The readings that have matched so far.
    matching: Set,
    pub progress: Progress<'a>,
}

impl<'a> Choice<'a> {
    pub fn new(readings: &'a Readings<'a>, deadline: &'a Deadline) -> Self {
        Choice {
            readings,
            deadline,
            chosen: None,
            matching: 0,
            progress: Progress::new(readings.request),
        }
    }

    pub fn commit(
        &mut self,
        path: &str,
        finding: Finding,
        coverage: &mut Coverage,
    ) -> ControlFlow<Bound> {
        let Finding { reading, found, matching, with_more } = finding;
        let lines = &self.readings.each[reading];
        let rows = lines.rows_of(&found);
        let matching = matching | Set::from(rows.is_some()) << reading;
        let Some(rows) = rows.filter(|_| self.chosen.is_none_or(|chosen| reading <= chosen)) else {
            // Whichever reading answers has no match in this file.
            self.matching |= matching;
            self.readings.with_more.fetch_or(matching, Relaxed);
            return Continue(());
        };
        let mut with_more = with_more;
        if self.chosen.replace(reading).is_some_and(|chosen| reading < chosen) {
            with_more |= self.matching;
            self.progress = Progress::new(self.readings.request);
            coverage.gaps.retain(|gap| gap.bound != Bound::MaxCount);
        }
        self.matching |= matching;
        // A locked instruction for each file would show in a search with one reading.
        if self.readings.each.len() > 1 {
            self.readings.leader.store(reading, Relaxed);
            self.readings.with_more.fetch_or(with_more, Relaxed);
        }

        if rows > 0 {
            self.progress.add(path, rows, || lines.add_to_page(path, &found, rows));
        }
        self.progress.is_undercounted |= found.is_undercounted;
        if self.progress.cut_by.is_none() && found.count > lines.max_count() {
            coverage.miss(Bound::MaxCount, path, None);
        }
        if reading == 0 { self.progress.flow(self.deadline) } else { Continue(()) }
    }
}
