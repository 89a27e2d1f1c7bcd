//! What goes on once a page is full: nothing, or counting the rest for a moment.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::totals::{Counted, Counter};
use crate::base::bound::Bound;
use crate::base::request::{Mode, SearchRequest};
use crate::exec::Deadline;
use crate::report::Coverage;

/// Totals help to narrow a search, but those of a flood are not worth a wait that a person would notice.
pub const COUNTING_TIME: Duration = Duration::from_millis(100);
/// Up to this many files past the page it is no flood, and exact totals are worth more.
const FEW_FILES: u64 = 200;
const COUNTING_TIME_FOR_FEW: Duration = Duration::from_millis(500);

pub struct Progress<'a> {
    request: &'a SearchRequest,
    counter: Option<Counter>,
    /// The bound that kept a row off the page.
    pub cut_by: Option<Bound>,
    pub is_undercounted: bool,
    /// How many files have been counted under a time limit.
    files_past_page: u64,
}

impl<'a> Progress<'a> {
    pub fn new(request: &'a SearchRequest) -> Self {
        let counter = (request.totals || request.mode == Mode::Count)
            .then(|| Counter::new(request.mode == Mode::Matches));
        Progress { request, counter, cut_by: None, is_undercounted: false, files_past_page: 0 }
    }

    /// Counts a file's rows, and has them added to the page unless that is full.
    pub fn add(&mut self, path: &str, rows: u64, add_to_page: impl FnOnce() -> ControlFlow<Bound>) {
        if let Some(counter) = &mut self.counter {
            counter.add(path, rows);
        }
        self.cut_by = self.cut_by.or_else(|| add_to_page().break_value());
    }

    /// For a search whose rows can no longer be replaced.
    pub fn flow(&mut self, deadline: &Deadline) -> ControlFlow<Bound> {
        let Some(bound) = self.cut_by else { return Continue(()) };
        if self.counter.is_none() || self.is_undercounted {
            return Break(bound);
        }
        // The total of a count is its answer, and takes the time that it needs.
        if self.request.mode != Mode::Count {
            self.files_past_page += 1;
            match self.files_past_page {
                1 => deadline.wind_up(COUNTING_TIME_FOR_FEW),
                FEW_FILES => deadline.wind_up(COUNTING_TIME),
                _ => {}
            }
        }
        Continue(())
    }

    pub fn finish(self, coverage: &mut Coverage) -> Option<Counted> {
        let is_whole = coverage.gaps.iter().all(|gap| gap.bound == Bound::MaxCount);
        if self.files_past_page > 0 {
            // These ended only the counting.
            let ends = [Bound::Timeout, Bound::WalkBudget, Bound::MaxTotalBytes];
            coverage.gaps.retain(|gap| !ends.contains(&gap.bound));
        }
        self.cut_by.inspect(|&bound| coverage.end(bound, None));
        self.counter.map(|counter| counter.finish(is_whole && !self.is_undercounted))
    }
}
