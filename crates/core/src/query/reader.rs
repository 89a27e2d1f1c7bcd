//! What is done with each run of files that the walk yields: they are read, or only named.

use std::cell::RefCell;
use std::mem::{replace, take};

use super::batch::{Batch, Event};
use super::file::{File, Query};
use crate::base::unsearched::Unsearched;
use crate::exec::Deadline;
use crate::exec::ordered::Turn;
use crate::index::View;
use crate::read::{Buffer, LFS_POINTER_BYTES, Miss, Policy, Reach, Source};
use crate::walk::{Cache, Candidate, Run, Step};

/// Files read between two looks at the clock.
const FILES_PER_CHECK: usize = 4;

pub trait RunHandler: Sync {
    type Found: Send;
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// What it leaves of the run goes to `steps`.
    fn handle(
        &self,
        run: Run,
        scratch: &mut Self::Scratch,
        steps: &mut Vec<Step>,
        turn: Turn<Batch<Self::Found>>,
    ) -> Batch<Self::Found>;
}

pub struct Names<Make, Keep> {
    pub scratch: Make,
    pub keep: Keep,
}

impl<Scratch, Found: Send, Make, Keep> RunHandler for Names<Make, Keep>
where
    Make: Fn() -> Scratch + Sync,
    Keep: Fn(&[u8], &mut Scratch) -> Option<Found> + Sync,
{
    type Found = Found;
    type Scratch = Scratch;

    fn scratch(&self) -> Scratch {
        (self.scratch)()
    }

    fn handle(
        &self,
        run: Run,
        scratch: &mut Scratch,
        _: &mut Vec<Step>,
        _: Turn<Batch<Found>>,
    ) -> Batch<Found> {
        let mut batch = Batch::new(run.paths, Vec::with_capacity(run.files.len() + 1));
        let mut passed = run.passed.iter();
        for Candidate { path, .. } in run.files {
            passed.next().inspect(|tally| batch.count(tally));
            if let Some(found) = (self.keep)(&batch.paths[path.clone()], scratch) {
                batch.add(path, found);
            }
        }
        passed.for_each(|tally| batch.count(tally));
        batch
    }
}

pub struct Reader<'a, Q> {
    pub query: &'a Q,
    pub view: Option<&'a View>,
    pub policy: Policy,
    pub deadline: &'a Deadline,
}

impl<Q: Query> RunHandler for Reader<'_, Q> {
    type Found = Q::Found;
    type Scratch = (Buffer, Q::Scratch);

    fn scratch(&self) -> Self::Scratch {
        (Buffer::default(), self.query.scratch(self.deadline))
    }

    fn handle(
        &self,
        mut run: Run,
        scratch: &mut Self::Scratch,
        steps: &mut Vec<Step>,
        turn: Turn<Batch<Q::Found>>,
    ) -> Batch<Q::Found> {
        run.move_anchor_closer();
        let events = Vec::with_capacity(2 * run.files.len() + run.passed.len());
        let (paths, batch) = (take(&mut run.paths), RefCell::new(Batch::new(Vec::new(), events)));
        let await_turn = || {
            let so_far = replace(&mut *batch.borrow_mut(), Batch::new(Vec::new(), Vec::new()));
            turn(Batch { paths: paths.clone(), ..so_far });
        };
        for (at, file) in run.files.iter().enumerate() {
            let path = &paths[file.path.clone()];
            let cached = self.view.zip(file.cached);
            let stat = || run.anchor.stat_file(path);
            let recalled = cached.and_then(|(view, it)| self.query.recall(view.sketch(it, stat)?));
            let ruled_out =
                cached.filter(|(view, it)| recalled.is_some() || view.rules_out(*it, stat));
            let source = ruled_out.is_none().then(|| match cached {
                Some((view, it)) => view.source(it, run.anchor.open_file(path)),
                None => Source::new(run.anchor.open_file(path)),
            });
            let is_assumed = matches!(&source, Some(Ok(source)) if source.stat().is_none());

            // A large file gets a step of its own, so that it holds up neither rows nor neighbours.
            let is_large = matches!(&source, Some(Ok(source)) if source.is_large());
            if is_large && run.files.len() > 1 || batch.borrow().weight >= 1.0 {
                let later = run.split_off(at + 1, &paths);
                steps.extend([run.split_off(at, &paths), later].map(Step::Files));
                run.passed.clear();
                break;
            }
            run.passed.get(at).inspect(|tally| batch.borrow_mut().count(tally));
            ruled_out.inspect(|(view, it)| batch.borrow_mut().count(&view.tally_of_file(*it)));
            if let Some(kind) = ruled_out.and_then(|(_, it)| it.unsearched) {
                batch.borrow_mut().events.push(Event::Unsearched(kind, file.path.clone()));
            }
            if let Some(found) = recalled {
                batch.borrow_mut().add(file.path.clone(), found);
            }
            let is_late = at.is_multiple_of(FILES_PER_CHECK) && self.deadline.is_due();
            let mut examine = |source: Result<Source, Miss>| {
                self.examine(&source?, (path, file), scratch, &await_turn, &batch)
            };
            let outcome = match source {
                _ if is_late => Err(Miss::Timeout),
                None => Ok(()),
                // A save is over in a moment, so a file that changed gets a second chance.
                Some(source) => examine(source).or_else(|miss| {
                    let may_have_changed = is_assumed || matches!(miss, Miss::Changed);
                    if may_have_changed {
                        examine(Source::new(run.anchor.open_file(path)))
                    } else {
                        Err(miss)
                    }
                }),
            };
            let missed = outcome.err().map(|miss| Event::missed(miss, file.path.clone()));
            let mut batch = batch.borrow_mut();
            batch.events.extend(missed);
            if let Some(Event::Ended { .. }) = batch.events.last() {
                break;
            }
        }
        let mut batch = batch.into_inner();
        run.passed.get(run.files.len()).inspect(|tally| batch.count(tally));
        Batch { paths, ..batch }
    }
}

impl<Q: Query> Reader<'_, Q> {
    fn examine(
        &self,
        source: &Source,
        (path, candidate): (&[u8], &Candidate),
        (buffer, scratch): &mut (Buffer, Q::Scratch),
        await_turn: &dyn Fn(),
        batch: &RefCell<Batch<Q::Found>>,
    ) -> Result<(), Miss> {
        let cached = self.view.zip(candidate.cached);
        let mut regions = cached.and_then(|(view, file)| view.regions(file, source));
        let recorded = candidate.cached.filter(|_| regions.is_some());
        let mut file = File {
            path,
            deadline: self.deadline,
            bytes_read: 0,
            is_cut_short: false,
            is_other_encoding: false,
            is_lfs_pointer: None,
            source,
            policy: Policy {
                takes_binary: candidate.is_named || self.policy.takes_binary,
                ..self.policy
            },
            buffer,
            regions: regions.as_mut().map(|regions| regions as _),
            await_turn,
        };
        let found = self.query.examine(&mut file, scratch)?;
        if found.is_some() {
            source.confirm_small()?;
        }
        // The index names a pointer whether or not the query would have read it.
        if file.is_lfs_pointer.is_none() && LFS_POINTER_BYTES.contains(&file.size()) {
            _ = file.read(Reach::WholeFile, |_| false);
        }

        let (path, size, mut batch) = (candidate.path.clone(), file.size(), batch.borrow_mut());
        let File { bytes_read, is_cut_short, is_other_encoding, is_lfs_pointer, .. } = file;
        let as_read = Unsearched::of_file(is_lfs_pointer == Some(true), is_other_encoding);
        let unsearched = recorded.map_or(as_read, |it| it.unsearched).filter(|_| found.is_none());
        batch.events.push(Event::Read { path: path.clone(), size, bytes_read });
        batch.events.extend(unsearched.map(|kind| Event::Unsearched(kind, path.clone())));
        if let Some(found) = found {
            batch.weight += self.query.weight(&found);
            batch.add(path, found);
        }
        if is_cut_short { Err(Miss::Timeout) } else { Ok(()) }
    }
}
