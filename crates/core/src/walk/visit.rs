//! One folder of the walk: gets its listing, from the cache or the disk, and adds the steps for its entries.

use std::io;
use std::sync::Arc;

use super::entries::{Entries, LeftOut};
use super::listing::{Listing, Notes};
use super::scope::Markers;
use super::step::{FolderStep, Step};
use super::walker::Walker;
use crate::platform::{Dir, Kind};

/// Entries listed between two looks at the clock.
const ENTRIES_PER_CHECK: usize = 1024;

pub struct Visited {
    /// None for a folder that only lies on the way to a target.
    pub listing: Option<Arc<Listing>>,
    /// Its tally holds the listing's too.
    pub left_out: LeftOut,
}

pub enum Unvisited {
    Timeout,
    TooManyEntries,
    Failed(io::Error),
}

impl From<io::Error> for Unvisited {
    fn from(error: io::Error) -> Unvisited {
        Unvisited::Failed(error)
    }
}

impl<'a> Walker<'a> {
    /// Unless the cache vouches for the listing, `before_listing` gets the open folder first. It returns the
    /// most entries to accept.
    pub fn visit(
        &self,
        step: &mut FolderStep<'a>,
        steps: &mut Vec<Step<'a>>,
        before_listing: impl FnOnce(&Dir) -> u64,
    ) -> Result<Visited, Unvisited> {
        if self.deadline.is_due() {
            return Err(Unvisited::Timeout);
        }
        step.cached = step.cached.or_else(|| self.cache?.root_at(&step.path));
        if !self.reaches(step.depth) {
            return Ok(Visited { listing: None, left_out: self.pass_through(step, steps)? });
        }
        let mut notes = Notes::new();
        let listing = self.listing(step, before_listing, &mut notes)?;
        let mut entries = Entries::new(self, step, &listing.inside.scope, steps);
        entries.add_listed(&listing);
        let mut left_out = entries.finish();
        left_out.tally += &listing.tally;
        left_out.notes.append(&mut notes);
        Ok(Visited { listing: Some(listing), left_out })
    }

    fn listing(
        &self,
        step: &mut FolderStep,
        before_listing: impl FnOnce(&Dir) -> u64,
        notes: &mut Notes,
    ) -> Result<Arc<Listing>, Unvisited> {
        let cached = self.cache.zip(step.cached).filter(|_| !self.explains);
        if let Some(listing) =
            cached.and_then(|(cache, it)| cache.unchanged_listing(it, &step.scope))
        {
            return Ok(listing.clone());
        }
        let most_entries = before_listing(step.open()?);
        let folder = step.opened(self.site);
        if let Some(listing) = cached.and_then(|(cache, it)| cache.confirmed_listing(it, &folder)) {
            return Ok(listing.clone());
        }
        let changed = cached.and_then(|(cache, it)| cache.changed_listing(it, &folder));
        if let Some(listing) = changed.and_then(|(last, names)| last.patched(&folder, &names)) {
            return Ok(Arc::new(listing));
        }
        let may_go_on = |count: usize| {
            count as u64 <= most_entries
                && !(count.is_multiple_of(ENTRIES_PER_CHECK) && self.deadline.is_due())
        };
        match Listing::read(&folder, may_go_on, self.explains.then_some(notes))? {
            Some(listing) => Ok(Arc::new(listing)),
            None if self.deadline.is_due() => Err(Unvisited::Timeout),
            None => Err(Unvisited::TooManyEntries),
        }
    }

    /// Takes on a folder's rules and goes on to the targets in it, without listing it.
    fn pass_through(
        &self,
        step: &mut FolderStep<'a>,
        steps: &mut Vec<Step<'a>>,
    ) -> io::Result<LeftOut> {
        step.open()?;
        // Rules matter only below a named folder.
        let needs_rules = step.target.is_some_and(|target| target.holds_folder);
        let markers = if needs_rules { Markers::ANY } else { Markers::default() };
        let scope = step.opened(self.site).enter(markers)?.scope;
        let (mut entries, mut files) = (Entries::new(self, step, &scope, steps), 0);
        for (name, target) in step.target.iter().flat_map(|target| &target.children) {
            files += u64::from(target.named.is_some_and(|kind| kind != Kind::Directory));
            entries.add_target(name, target);
        }
        let mut left_out = entries.finish();
        left_out.tally.scanned += files;
        Ok(left_out)
    }
}
