//! A second look at files that a walk has yielded, for a query that can choose them only once it has seen all.

use super::plan::Plan;
use crate::base::bound::Bound;
use crate::base::error::Result;
use crate::exec::{Deadline, ordered};
use crate::read::{Buffer, Miss, Policy, Reach, Source};
use crate::report::Coverage;

/// Fewer files are each a task of their own.
const TASKS: usize = 128;

impl Plan<'_> {
    /// Has `examine` read each file as it is now, given its place in `paths`, and keeps their order.
    pub fn revisit<Found: Send>(
        &self,
        paths: &[&[u8]],
        deadline: &Deadline,
        coverage: &mut Coverage,
        examine: impl Fn(usize, &[u8]) -> Option<Found> + Sync,
    ) -> Result<Vec<Found>> {
        let boundary = self.site.open_boundary()?;
        // The walk has left out the binary files that were not named.
        let policy = Policy { takes_binary: true, ..self.policy };
        let read = |place: usize, buffer: &mut Buffer| {
            if deadline.is_due() {
                return Err(Miss::Timeout);
            }
            let (source, mut found) = (Source::new(boundary.open_file(paths[place]))?, None);
            source.read(buffer, policy, Reach::WholeFile, deadline, |window| {
                found = examine(place, window.text);
                false
            })?;
            Ok((found, source.size))
        };
        let places = Vec::from_iter(0..paths.len());
        let read_each = |places: &[usize], buffer: &mut Buffer| {
            Vec::from_iter(places.iter().map(|&place| (place, read(place, buffer))))
        };
        let mut all = Vec::new();
        ordered::map(places.chunks(paths.len() / TASKS + 1), read_each, |outcomes| {
            for (place, outcome) in outcomes {
                match outcome.map_err(|miss| miss.bound()) {
                    Ok((found, size)) => {
                        coverage.stats.files_read += 1;
                        coverage.stats.bytes_read += size;
                        all.extend(found);
                    }
                    Err(Some(Bound::Timeout)) => {
                        coverage.end(Bound::Timeout, None);
                        return false;
                    }
                    Err(bound) => coverage.miss(
                        bound.unwrap_or(Bound::Changed),
                        &self.site.show(paths[place]),
                        None,
                    ),
                }
            }
            true
        });
        Ok(all)
    }
}
