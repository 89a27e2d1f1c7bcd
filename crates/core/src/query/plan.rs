//! Decides, before any file is read, where a query looks and whether the index helps. Then runs it.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use repo_search_rank::Fuzzy;

use super::batch::{Batch, Event};
use super::context::Context;
use super::file::Query;
use super::ledger::Ledger;
use super::reader::{Names, Reader, RunHandler};
use crate::base::bound::Bound;
use crate::base::error::Result;
use crate::base::request::Selection;
use crate::exec::{Deadline, ordered};
use crate::index::{Lookup, Probes, View};
use crate::matcher::Required;
use crate::read::{Miss, Policy};
use crate::report::{Coverage, Engine};
use crate::tree::Site;
use crate::walk::{Cache, Filters, FolderStep, Step, Target, Unvisited, Visited, Walker};

/// The index counts whole folders at once, so only a scan can tell where a bound on the walk falls. It is
/// used if the tree could grow by this many entries and bytes without reaching one.
const HEADROOM: (u64, u64) = (100_000, 1 << 30);

/// What lets the index pass over files and blocks.
#[derive(Default)]
pub struct Wanted {
    /// Some line of each file that gives anything holds this. None: any file may.
    pub text: Option<Required>,
    /// Files that are not UTF-8 and give nothing are named.
    pub counts_other_encodings: bool,
}

pub struct Plan<'a> {
    pub site: Site,
    pub policy: Policy,
    selection: &'a Selection,
    context: &'a Context,
    targets: Target,
    filters: Filters,
}

impl<'a> Plan<'a> {
    pub fn new(selection: &'a Selection, context: &'a Context) -> Result<Plan<'a>> {
        let policy = Policy::new(selection.max_bytes, selection.encoding.as_deref())?;
        let policy = Policy { takes_binary: selection.binary == Some(true), ..policy };
        let mut site = Site::new(&selection.place)?;
        let targets = Target::resolve(&site, &selection.paths, &context.deadline)?;
        site.named_links = targets.named_links();
        let filters = Filters::new(selection, &site, &targets)?;
        Ok(Plan { site, policy, selection, context, targets, filters })
    }

    pub fn has_named_paths(&self) -> bool {
        !self.selection.paths.is_empty()
    }

    /// Has `query` examine each selected text file. `take` gets what they gave, in path order, and may break
    /// with the bound that ends the answer.
    pub fn run<Q: Query>(
        &self,
        query: &Q,
        wanted: Wanted,
        take: impl FnMut(&[u8], Q::Found, &mut Coverage) -> ControlFlow<Bound> + Send,
    ) -> Result<Coverage> {
        let (view, deadline) = (self.view(wanted, query.probes()), self.context.deadline.child());
        let reader =
            Reader { query, view: view.as_ref().ok(), policy: self.policy, deadline: &deadline };
        self.walk(reader, false, &view, &deadline, take)
    }

    /// Like `run`, with each selected file's path alone. `keep` runs on many threads.
    pub fn list<Found: Send>(
        &self,
        keep: impl Fn(&[u8]) -> Option<Found> + Sync,
        take: impl FnMut(&[u8], Found, &mut Coverage) -> ControlFlow<Bound> + Send,
    ) -> Result<Coverage> {
        let view = self.view(Wanted::default(), None);
        let names = Names { scratch: || (), keep: |path: &[u8], (): &mut ()| keep(path) };
        self.walk(names, true, &view, &self.context.deadline.child(), take)
    }

    /// Like `list`, for paths that `fuzzy` may give a score. Each thread has its own copy of that.
    pub fn list_like(
        &self,
        fuzzy: &Fuzzy,
        score: impl Fn(&[u8], &mut Fuzzy) -> Option<f32> + Sync,
        take: impl FnMut(&[u8], f32, &mut Coverage) -> ControlFlow<Bound> + Send,
    ) -> Result<Coverage> {
        let mut view = self.view(Wanted::default(), None);
        view.iter_mut().for_each(|view| view.keep_names_like(fuzzy.clone()));
        let names = Names { scratch: || fuzzy.clone(), keep: score };
        let mut coverage = self.walk(names, true, &view, &self.context.deadline.child(), take)?;
        // The index counts those that it passes over, but a list leaves out no binary file.
        coverage.skipped.binary = 0;
        Ok(coverage)
    }

    /// The index as this query sees it, or why it scans.
    fn view(&self, wanted: Wanted, probes: Option<&Probes>) -> Result<View, &'static str> {
        let index = self.context.index.as_ref().ok_or("there is no index")?;
        if self.policy.encoding.is_some() {
            return Err("the index holds the files as they are without an encoding");
        }
        if self.policy.takes_binary {
            return Err("the index holds no binary file");
        }
        let lookup = Lookup {
            required: wanted.text,
            probes: probes.cloned(),
            max_bytes: self.policy.max_bytes,
            counts_other_encodings: wanted.counts_other_encodings,
            filters_files: self.filters.can_drop_files(),
            visits_every_folder: false,
        };
        let view = index.view(&self.site, lookup).ok_or("the index is not built")?;
        let (entries, bytes) = view.size();
        let has_room = entries + HEADROOM.0 <= self.selection.walk_budget
            && bytes + HEADROOM.1 <= self.selection.max_total_bytes;
        if has_room {
            Ok(view)
        } else {
            Err("a bound on entries or bytes may fall inside the tree")
        }
    }

    fn walk<Handler: RunHandler>(
        &self,
        handler: Handler,
        wants_names_only: bool,
        view: &Result<View, &str>,
        deadline: &Deadline,
        mut take: impl FnMut(&[u8], Handler::Found, &mut Coverage) -> ControlFlow<Bound> + Send,
    ) -> Result<Coverage> {
        let Plan { site, selection, context, targets, filters, .. } = self;
        let cache = view.as_ref().ok().map(|view| view as &dyn Cache);
        let mut walker = Walker::new(site, selection, filters, deadline, cache);
        (walker.wants_names_only, walker.explains) = (wants_names_only, context.explains);
        let mut ledger = Ledger::new(site, selection, context.explains, self.blank_coverage(view));
        let mut goes_on = true;

        let job = Walk { walker, handler, deadline, walk_budget: selection.walk_budget };
        ordered::run(&job, [job.walker.first_step(targets)?], |batch| {
            goes_on = ledger.commit(batch, &mut take).is_continue();
            context.scanned.store(ledger.tally.scanned, Relaxed);
            if !goes_on {
                deadline.settle();
            }
            goes_on
        });
        Ok(ledger.into_coverage(&job.walker, targets, goes_on))
    }

    fn blank_coverage(&self, view: &Result<View, &str>) -> Coverage {
        let mut coverage = Coverage::default();
        coverage.stats.engine = if view.is_ok() { Engine::Index } else { Engine::Scan };
        if !self.site.working_folder.is_empty() && !self.site.is_confined {
            coverage.to_boundary = self.site.show(b"").into();
        }
        if self.context.explains {
            coverage.note(format!("boundary: {}", self.site.boundary.display()));
            coverage.note(match view {
                Ok(view) if view.follows_events() => "engine: index, kept fresh by events".into(),
                Ok(_) => "engine: index, checking each file's metadata".into(),
                Err(reason) => format!("engine: scan, as {reason}"),
            });
        }
        coverage
    }
}

/// The steps of a walk, as tasks for many threads.
struct Walk<'a, Handler> {
    walker: Walker<'a>,
    handler: Handler,
    deadline: &'a Deadline,
    walk_budget: u64,
}

impl<'a, Handler> Walk<'a, Handler> {
    fn visit(&self, step: &mut FolderStep<'a>, steps: &mut Vec<Step<'a>>) -> Vec<Event> {
        let path = 0..step.path.len();
        let Visited { listing, left_out } =
            match self.walker.visit(step, steps, |_| self.walk_budget) {
                Ok(visited) => visited,
                Err(Unvisited::TooManyEntries) => {
                    return vec![Event::Ended { bound: Bound::WalkBudget, path }];
                }
                Err(Unvisited::Timeout) => return vec![Event::missed(Miss::Timeout, path)],
                Err(Unvisited::Failed(error)) => return vec![Event::missed(error.into(), path)],
            };
        let mut events = Vec::from_iter(left_out.denied_by.into_iter().map(Event::Denied));
        events.extend(
            left_out.notes.into_iter().map(|(path, reason)| Event::Explained(path, reason)),
        );
        if listing.is_some_and(|listing| listing.may_lack_tracked) {
            let cause =
                "git's index cannot be read, so tracked files that are ignored may be missing";
            events.push(Event::Missed {
                bound: Bound::Unreadable,
                path,
                cause: Some(cause.into()),
            });
        }
        events.extend([Event::Visited(left_out.footprint), Event::Counted(left_out.tally)]);
        events
    }
}

impl<'a, Handler: RunHandler> ordered::Job for Walk<'a, Handler> {
    type Task = Step<'a>;
    type Output = Batch<Handler::Found>;
    type Scratch = Handler::Scratch;

    fn scratch(&self) -> Self::Scratch {
        self.handler.scratch()
    }

    fn work(
        &self,
        step: Step<'a>,
        scratch: &mut Self::Scratch,
        steps: &mut Vec<Step<'a>>,
        turn: ordered::Turn<Self::Output>,
    ) -> Self::Output {
        match step {
            Step::Folder(mut folder) => {
                let events = self.visit(&mut folder, steps);
                Batch::new(folder.path, events)
            }
            Step::Span(..) if self.deadline.is_due() => {
                Batch::new(Vec::new(), vec![Event::missed(Miss::Timeout, 0..0)])
            }
            Step::Span(anchor, span) => {
                self.walker.follow(anchor, span, steps);
                Batch::new(Vec::new(), Vec::new())
            }
            Step::Files(run) => self.handler.handle(run, scratch, steps, turn),
        }
    }

    fn weight(&self, batch: &Self::Output) -> f32 {
        batch.total_weight()
    }
}
