//! One search, from its request to its answer.

mod file;
mod findings;
mod pieces;
mod symbols;

use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::base::error::Result;
use crate::base::request::Mode;
use crate::base::request::SearchRequest;
use crate::exec::{Control, Deadline};
use crate::exec::{ordered, watchdog};
use crate::index::{Index, Question};
use crate::matcher::Matcher;
use crate::read::Policy;
use crate::report::{
    Answer, Batch, Bound, Collector, Event, PatternDigest, Records, Summary, Tally,
};
use crate::tree::Site;
use crate::walk::{Anchor, Filters, Run, Step, Target, Walk};
use file::{Scratch, Searcher};
pub use findings::Region;

/// How many events may wait for their turn. It caps memory while one thread is held up.
const MAX_WAITING_EVENTS: f32 = 100_000.0;

pub fn search(
    request: SearchRequest,
    patterns: Vec<Vec<u8>>,
    control: Arc<Control>,
    index: Option<Arc<Index>>,
) -> Result<Answer> {
    let (started, collector) = (Instant::now(), Mutex::default());
    let call = Arc::new(Call { request, patterns, control, index, started, collector });
    let Call { request, patterns, control, index, collector, .. } = &*call;

    // Most warm searches take less time than handing them to another thread would.
    let is_plain = !request.regex && patterns.iter().map(Vec::len).sum::<usize>() < 256;
    let outcome = if is_plain && index.as_ref().is_some_and(|index| index.follows_events()) {
        Some(call.run())
    } else {
        let call = call.clone();
        watchdog::supervise(control, started, request.timeout_ms, move || call.run())
    };
    control.fail_if_cancelled()?;

    let mut collector = take(&mut *collector.lock());
    if outcome.transpose()?.is_none() {
        _ = collector.end(Bound::Timeout, None);
    }
    collector.summary.pattern = (request.mode != Mode::List).then(|| digest(patterns));
    collector.summary.stats.ms = started.elapsed().as_micros() as f64 / 1000.0;
    Ok(collector.into_answer())
}

fn digest(patterns: &[Vec<u8>]) -> PatternDigest {
    let joined = patterns.join(&0);
    let digest = Sha256::digest(&joined)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    PatternDigest { digest, bytes: joined.len() }
}

struct Call {
    request: SearchRequest,
    patterns: Vec<Vec<u8>>,
    control: Arc<Control>,
    index: Option<Arc<Index>>,
    started: Instant,
    /// Shared, so that the rows so far survive work that the watchdog leaves behind.
    collector: Mutex<Collector>,
}

impl Call {
    fn run(&self) -> Result<()> {
        let request = &self.request;
        let policy = Policy::new(request.max_bytes, request.encoding.as_deref())?;
        let matcher = (request.mode != Mode::List)
            .then(|| Matcher::new(&self.patterns, request, policy.encoding));
        let matcher = matcher.transpose()?;
        let site = Site::new(&request.place)?;
        let targets = Target::resolve(&site, &request.paths)?;

        let filters = Filters::new(request, &site)?;
        let counts_other_encodings = !self.patterns.iter().all(|pattern| pattern.is_ascii());

        let mut view =
            self.index.as_ref().filter(|_| policy.encoding.is_none()).and_then(|index| {
                let need = matcher.as_ref().map(Matcher::needed);
                index.view(
                    &site,
                    Question {
                        need,
                        max_bytes: request.max_bytes,
                        counts_other_encodings,
                        filters_files: filters.can_drop_files(),
                    },
                )
            });
        let mut seeks_any_file = false;
        let boundary = loop {
            let boundary = Anchor::boundary(site.open_boundary()?);
            let deadline = self.deadline();
            let walk =
                Walk::new(&site, request, &deadline, &filters, view.as_ref(), seeks_any_file);
            let searcher = matcher.as_ref().map(|matcher| Searcher {
                request,
                matcher,
                policy,
                site: &site,
                deadline: &deadline,
                counts_other_encodings,
            });
            self.collect(
                &Search { request, site: &site, deadline: &deadline, walk, searcher },
                &boundary,
                &targets,
                view.is_some(),
            );

            let Summary { gaps, selected_any_file, .. } = &self.collector.lock().summary;
            let ended_by = gaps.first().map(|gap| gap.bound);
            if view.is_none() {
                break boundary;
            } else if matches!(ended_by, Some(Bound::WalkBudget | Bound::MaxTotalBytes)) {
                // The index counts whole folders at once, so only a scan can tell where these bounds fall.
                view = None;
            } else if !selected_any_file
                && filters.can_drop_files()
                && matcher.is_some()
                && !seeks_any_file
            {
                // An empty answer says whether the filters keep any file at all.
                seeks_any_file = true;
            } else {
                break boundary;
            }
        };
        if request.symbols && request.mode == Mode::Matches {
            symbols::add(
                &self.collector,
                &boundary,
                policy,
                &self.deadline(),
                request.max_output_bytes,
            );
        }
        Ok(())
    }

    fn deadline(&self) -> Deadline {
        Deadline::new(&self.control, self.started, self.request.timeout_ms)
    }

    fn collect<'a>(
        &self,
        search: &Search<'a>,
        boundary: &Arc<Anchor>,
        targets: &'a Target,
        is_indexed: bool,
    ) {
        let Search { request, site, deadline, walk, searcher } = search;
        let mut collector = Collector::default();
        collector.summary.stats.engine = if is_indexed { "index" } else { "scan" };
        collector.summary.to_boundary =
            if site.working_folder.is_empty() { "".into() } else { site.show(b"").into() };
        *self.collector.lock() = collector;

        let search_again = |path: &[u8], unwritten| {
            searcher
                .as_ref()
                .map_or_else(Batch::default, |it| it.search_again(boundary, path, unwritten))
        };
        ordered::run(search, [walk.first_step(boundary.clone(), targets)], |batch| {
            let mut collector = self.collector.lock();
            let goes_on = collector.commit(batch, request, site, Some(&search_again)).is_continue();
            self.control.set_scanned(collector.tally.scanned);
            if !goes_on {
                deadline.settle();
            }
            goes_on
        });
        self.collector.lock().summary.selected_any_file = walk.selected_any_file.load(Relaxed);
    }
}

struct Search<'a> {
    request: &'a SearchRequest,
    site: &'a Site,
    deadline: &'a Deadline,
    walk: Walk<'a>,
    /// None when files are only listed.
    searcher: Option<Searcher<'a>>,
}

impl Search<'_> {
    fn list(&self, run: Run) -> Batch {
        let mut batch = Batch {
            records: Records::with_capacity(run.files.len(), run.paths.len()),
            ..Batch::default()
        };
        // The files between two counts make one event.
        let mut first = 0;
        for at in 0..=run.files.len() {
            if let Some(tally) = run.passed.get(at).filter(|&&tally| tally != Tally::default()) {
                batch.events.extend([Event::Files(first..at), Event::Counted(*tally)]);
                first = at;
            }
            if let Some(file) = run.files.get(at) {
                batch.records.add_file(&self.site.show(&run.paths[file.path.clone()]), None);
            }
        }
        batch.events.push(Event::Files(first..run.files.len()));
        batch
    }
}

impl<'a> ordered::Job for Search<'a> {
    type Task = Step<'a>;
    type Output = Batch;
    type Scratch = Scratch;

    fn work(&self, step: Step<'a>, scratch: &mut Scratch, steps: &mut Vec<Step<'a>>) -> Batch {
        match (step, &self.searcher) {
            (Step::Folder(folder), _) => self.walk.visit(folder, steps),
            (Step::Stretch(anchor, stretch), _) => self.walk.follow(anchor, stretch, steps),
            (Step::Files(run), Some(searcher)) => searcher.search_run(run, scratch, steps),
            (Step::Files(run), None) => self.list(run),
        }
    }

    fn weight(&self, batch: &Batch) -> f32 {
        let rows = batch.records.len() as f32 / (self.request.offset + self.request.max + 1) as f32;
        let bytes =
            batch.records.output_bytes() as f32 / (self.request.max_output_bytes + 1) as f32;
        rows.max(bytes).max(batch.events.len() as f32 / MAX_WAITING_EVENTS)
    }
}
