//! The source of candidates: the file set below the targets, folder by folder, in path order.
//!
//! With an index it is the same walk. The index supplies the listings that are still current, and where nothing has
//! changed it leads straight from one file that may match to the next, with the counts for all between.

mod candidates;
mod filters;
mod follow;
mod listing;
mod runs;
mod scope;
mod targets;
mod visit;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use candidates::{Anchor, Candidate, Run};
pub use filters::{Filters, file_types};
pub use listing::{Folder, Listing};
pub use scope::{Markers, Scope, ScopePrint};
pub use targets::Target;

use crate::base::request::SearchRequest;
use crate::exec::Deadline;
use crate::index::{KnownFolder, Stretch, View};
use crate::platform::Kind;
use crate::report::{Batch, Bound, Event, Tally};
use crate::tree::Site;

use visit::Visit;

/// Entries listed between two looks at the clock.
const ENTRIES_PER_CHECK: usize = 1024;

pub enum Step<'a> {
    Folder(FolderStep<'a>),
    Stretch(Arc<Anchor>, Stretch<'a>),
    Files(Run<'a>),
}

pub struct FolderStep<'a> {
    path: Vec<u8>,
    /// The nearest folder that is open.
    anchor: Arc<Anchor>,
    /// What it inherits.
    scope: Scope,
    /// Levels below the target that holds it. None for a folder that only lies on the way to one.
    depth: Option<u64>,
    target: Option<&'a Target>,
    known: Option<KnownFolder<'a>>,
}

pub struct Walk<'a> {
    site: &'a Site,
    request: &'a SearchRequest,
    deadline: &'a Deadline,
    view: Option<&'a View>,
    filters: &'a Filters,
    /// Their paths, where they lie inside the boundary.
    pattern_file: Option<Vec<u8>>,
    paths_file: Option<Vec<u8>>,
    pub selected_any_file: AtomicBool,
    /// Until the filters keep a file, it tries those too that the index rules out.
    seeks_any_file: bool,
}

impl<'a> Walk<'a> {
    pub fn new(
        site: &'a Site,
        request: &'a SearchRequest,
        deadline: &'a Deadline,
        filters: &'a Filters,
        view: Option<&'a View>,
        seeks_any_file: bool,
    ) -> Walk<'a> {
        Walk {
            site,
            request,
            deadline,
            view,
            filters,
            pattern_file: request.pattern_file.as_ref().and_then(|path| site.inside(path)),
            paths_file: request.paths_file.as_ref().and_then(|path| site.inside(path)),
            selected_any_file: AtomicBool::new(false),
            seeks_any_file,
        }
    }

    pub fn first_step(&self, boundary: Arc<Anchor>, targets: &'a Target) -> Step<'a> {
        Step::Folder(FolderStep {
            path: Vec::new(),
            anchor: boundary,
            scope: Scope::outermost(self.request.ignore),
            depth: targets.named.map(|_| 0),
            target: Some(targets),
            known: None,
        })
    }

    /// Counts a folder's entries, and adds the steps for them.
    pub fn visit(&self, mut step: FolderStep<'a>, steps: &mut Vec<Step<'a>>) -> Batch {
        step.known = step.known.or_else(|| self.view?.root_at(&step.path));
        let mut events = Vec::new();
        let visited = match self.reaches(step.depth) {
            _ if self.deadline.is_due() => Err(Event::ended(Bound::Timeout, 0..step.path.len())),
            true => self.list(&mut step, &mut events, steps),
            false => self.pass_through(&mut step, steps),
        };
        events.push(visited.map_or_else(|gap| gap, Event::Counted));
        Batch { paths: step.path, events, ..Batch::default() }
    }

    /// Whether the entries of a folder at this depth are wanted.
    fn reaches(&self, depth: Option<u64>) -> bool {
        depth.is_some_and(|depth| self.request.max_depth.is_none_or(|limit| depth < limit))
    }

    fn list(
        &self,
        step: &mut FolderStep<'a>,
        events: &mut Vec<Event>,
        steps: &mut Vec<Step<'a>>,
    ) -> Result<Tally, Event> {
        let fresh;
        let listing = match step.known.and_then(|known| known.unchanged_listing(&step.scope)) {
            Some(listing) => listing,
            None => {
                step.open()?;
                let folder = step.folder(self.site);
                match step.known.and_then(|known| known.confirmed_listing(&folder)) {
                    Some(listing) => listing,
                    None => {
                        fresh = self.read_listing(&folder)?;
                        &fresh
                    }
                }
            }
        };
        if listing.may_lack_tracked {
            let cause =
                "git's index cannot be read, so tracked files that are ignored may be missing";
            let (path, cause) = (0..step.path.len(), Some(cause.into()));
            events.push(Event::Missed { bound: Bound::Unreadable, path, cause });
        }
        let mut visit = Visit::new(self, step, &listing.inside.scope, steps);
        visit.entries(listing);
        Ok(visit.finish(listing.tally))
    }

    fn read_listing(&self, folder: &Folder) -> Result<Listing, Event> {
        let path = 0..folder.path.len();
        let may_go_on = |count: usize| {
            count as u64 <= self.request.walk_budget
                && !(count.is_multiple_of(ENTRIES_PER_CHECK) && self.deadline.is_due())
        };
        match Listing::read(folder, may_go_on) {
            Ok(Some(listing)) => Ok(listing),
            Ok(None) if self.deadline.is_due() => Err(Event::ended(Bound::Timeout, path)),
            Ok(None) => Err(Event::ended(Bound::WalkBudget, path)),
            Err(error) => Err(Event::missed(error.into(), path)),
        }
    }

    /// Takes on a folder's rules and goes on to the targets in it, without listing it.
    fn pass_through(
        &self,
        step: &mut FolderStep<'a>,
        steps: &mut Vec<Step<'a>>,
    ) -> Result<Tally, Event> {
        step.open()?;
        let targets = step.target.iter().flat_map(|target| &target.children);
        // Rules matter only below a named folder.
        let markers = if step.target.is_some_and(|it| it.holds_folder) {
            Markers::ANY
        } else {
            Markers::default()
        };
        let entered = step.folder(self.site).enter(markers);
        let scope = entered.map_err(|error| step.missed(error))?.scope;
        let mut visit = Visit::new(self, step, &scope, steps);
        let mut tally = Tally::default();
        for (name, target) in targets {
            tally.scanned += u64::from(target.named.is_some_and(|kind| kind != Kind::Directory));
            visit.target(name, target);
        }
        Ok(visit.finish(tally))
    }
}

impl FolderStep<'_> {
    fn open(&mut self) -> Result<(), Event> {
        let opened = self.anchor.open_folder(&self.path);
        self.anchor = opened.map_err(|error| self.missed(error))?;
        Ok(())
    }

    fn missed(&self, error: io::Error) -> Event {
        Event::missed(error.into(), 0..self.path.len())
    }

    fn folder<'b>(&'b self, site: &'b Site) -> Folder<'b> {
        Folder {
            dir: &self.anchor.dir,
            path: &self.path,
            boundary: &site.boundary,
            scope: &self.scope,
            is_named: self.depth == Some(0),
        }
    }
}
