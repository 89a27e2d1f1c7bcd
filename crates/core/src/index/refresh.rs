//! Gathers what the next snapshot holds: it walks as a query does, keeps what the last snapshot still vouches
//! for, and reads the rest. The first build is a refresh with nothing to keep.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::blocks::{SignedFile, sign_file};
use super::budget::Budget;
use super::records::{Block, FileRecord, FolderRecord};
use super::view::View;
use crate::base::error::cause_of;
use crate::base::path::absolute_path;
use crate::base::stamp::Stamp;
use crate::exec::{Courtesy, Deadline, ordered};
use crate::platform::{Dir, WatchId, Watcher};
use crate::read::Buffer;
use crate::walk::{Candidate, FolderMemos, FolderStep, Run, Step, Unvisited, Walker};

pub struct Refresh<'a> {
    pub walker: Walker<'a>,
    pub boundary: &'a Path,
    pub last: Option<&'a View>,
    pub watcher: Option<&'a Watcher>,
    pub budget: &'a Budget,
    pub deadline: &'a Deadline,
    /// Why some folder has no watch.
    pub watch_failure: OnceLock<String>,
    /// There is no room for more signatures.
    pub is_full: AtomicBool,
}

pub enum Output<'a> {
    Folder(Arc<FolderRecord>),
    /// The path of the first, and what became of it and of the entries that follow it in its listing.
    Files(Vec<u8>, Vec<File<'a>>),
}

pub enum File<'a> {
    Kept(&'a FileRecord, &'a [Block]),
    Signed(SignedFile),
    LeftOut,
}

impl<'a> Refresh<'a> {
    fn visit(&self, mut step: FolderStep<'a>, steps: &mut Vec<Step<'a>>) -> Option<Output<'a>> {
        // With no room left, a watch and a listing would be for nothing.
        if self.budget.ran_out() && step.cached.is_none() {
            return None;
        }
        let mut opened = None;
        let visited = self.walker.visit(&mut step, steps, |dir| {
            // The watch comes first, so that nothing can change unseen between it and the listing.
            opened =
                Some((self.watch(dir), dir.stat().ok().and_then(|stat| Stamp::settled(&stat))));
            self.budget.room_for_entries()
        });
        if let Err(Unvisited::TooManyEntries) = visited {
            self.budget.run_out();
        }
        let mut listing = visited.ok()?.listing?;
        let record = match (opened, self.last.zip(step.cached)) {
            (None, Some((last, cached))) => last.node(cached).record.clone(),
            (opened, _) => {
                Arc::get_mut(&mut listing).into_iter().for_each(|fresh| fresh.shrink());
                let ((watch, stamp), inherited) = (opened?, step.scope.fingerprint());
                let (path, memos) = (step.path.into(), FolderMemos::default());
                Arc::new(FolderRecord { path, listing, stamp, watch, inherited, memos })
            }
        };
        if self.budget.take(record.memory()).is_none() {
            steps.clear();
            return None;
        }
        Some(Output::Folder(record))
    }

    fn watch(&self, dir: &Dir) -> Option<WatchId> {
        let watched = self.watcher.filter(|_| self.watch_failure.get().is_none())?.watch(dir);
        watched.inspect_err(|error| _ = self.watch_failure.set(cause_of(error))).ok()
    }

    fn read(&self, run: Run, buffer: &mut Buffer) -> Option<Output<'a>> {
        let read = |Candidate { path, cached, .. }: &Candidate| {
            let (path, cached) = (&run.paths[path.clone()], self.last.zip(*cached));
            match cached.and_then(|(last, file)| last.current(file, || run.anchor.stat_file(path)))
            {
                Some((record, blocks)) => File::Kept(record, blocks),
                None if self.is_full.load(Relaxed) || self.deadline.is_due() => File::LeftOut,
                None => {
                    // The watch comes first, so that nothing can change unseen between it and the read.
                    let watch = self
                        .watcher
                        .and_then(|it| it.watch_file(&absolute_path(self.boundary, path)));
                    let signed =
                        sign_file(path, run.anchor.open_file(path), watch, buffer, self.deadline);
                    signed.map_or(File::LeftOut, File::Signed)
                }
            }
        };
        let first = run.paths[run.files.first()?.path.clone()].to_vec();
        Some(Output::Files(first, run.files.iter().map(read).collect()))
    }
}

impl<'a> ordered::Job for Refresh<'a> {
    type Task = Step<'a>;
    type Output = Option<Output<'a>>;
    type Scratch = (Buffer, Courtesy);

    fn scratch(&self) -> Self::Scratch {
        (Buffer::default(), Courtesy::new())
    }

    fn work(
        &self,
        step: Step<'a>,
        (buffer, courtesy): &mut Self::Scratch,
        steps: &mut Vec<Step<'a>>,
        _: ordered::Turn<Self::Output>,
    ) -> Self::Output {
        courtesy.yield_to_calls();
        match step {
            Step::Folder(folder) => self.visit(folder, steps),
            Step::Files(run) => self.read(run, buffer),
            Step::Span(..) => unreachable!("a refresh visits every folder"),
        }
    }

    fn weight(&self, output: &Self::Output) -> f32 {
        const MAX_WAITING_WORDS: f32 = 1_000_000.0;
        let Some(Output::Files(_, files)) = output else { return 0.0 };
        let words = files
            .iter()
            .map(|file| if let File::Signed(file) = file { file.signatures.len() } else { 0 });
        words.sum::<usize>() as f32 / MAX_WAITING_WORDS
    }
}
