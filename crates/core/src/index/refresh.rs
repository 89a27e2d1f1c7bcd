//! Makes the next snapshot: keeps what the last one still vouches for, and reads the rest.
//! The first build is a refresh with nothing to keep.

use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::blocks::{SignedFile, sign_file};
use super::budget::Budget;
use super::known::KnownFolder;
use super::snapshot::{Block, FileRecord, FolderRecord, Memo, Snapshot};
use crate::base::error::cause_of;
use crate::base::stamp::Stamp;
use crate::exec::ordered;
use crate::platform::{Dir, WatchId, Watcher};
use crate::read::Buffer;
use crate::walk::{Anchor, Folder, Listing, Scope};

const FILES_PER_TASK: usize = 32;

pub struct Refresh<'a> {
    pub boundary: &'a Path,
    pub watcher: Option<&'a Watcher>,
    pub budget: &'a Budget,
    pub is_closed: &'a AtomicBool,
    /// Why some folder has no watch.
    pub watch_failure: &'a OnceLock<String>,
    /// There is no room for more signatures.
    pub is_full: &'a AtomicBool,
}

pub enum Task<'a> {
    Folder(FolderTask<'a>),
    Files {
        folder: Arc<FolderRecord>,
        anchor: Arc<Anchor>,
        known: Option<KnownFolder<'a>>,
        place: Place,
        count: usize,
    },
}

pub struct FolderTask<'a> {
    pub path: Vec<u8>,
    pub anchor: Arc<Anchor>,
    pub scope: Scope,
    pub known: Option<KnownFolder<'a>>,
    pub place: Place,
}

/// Where an entry goes: at this position in the latest folder one level up. The root has depth 0.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub depth: usize,
    pub position: usize,
}

pub enum Output<'a> {
    Folder(Place, Arc<FolderRecord>),
    /// Neighbours, from this place on.
    Files(Place, Vec<File<'a>>),
    Nothing,
}

pub enum File<'a> {
    Kept(&'a FileRecord, &'a [Block]),
    Signed(SignedFile),
    LeftOut,
}

impl<'a> Refresh<'a> {
    fn visit(&self, mut task: FolderTask<'a>, tasks: &mut Vec<Task<'a>>) -> Option<Output<'a>> {
        let record = match task.known.filter(|known| known.unchanged_listing(&task.scope).is_some())
        {
            Some(known) => known.record().clone(),
            None => Arc::new(self.read_folder(&mut task)?),
        };
        self.budget.take(Snapshot::memory_of(&record))?;

        let FolderTask { path, anchor, known, place, .. } = task;
        let listing = &*record.listing;
        let mut next = Place { depth: place.depth + 1, position: 0 };
        let runs = listing.entries.chunk_by(|a, b| !a.is_folder() && !b.is_folder());
        for run in runs.flat_map(|run| run.chunks(FILES_PER_TASK)) {
            let (anchor, name) = (anchor.clone(), listing.name(&run[0]));
            tasks.push(match run[0].is_folder() {
                true => Task::Folder(FolderTask {
                    path: [&path, name, b"/"].concat(),
                    anchor,
                    scope: listing.inside.scope.with_tracked_only(run[0].is_tracked_only),
                    known: known.and_then(|known| {
                        known.entries().folder(name, Some((listing, next.position)))
                    }),
                    place: next,
                }),
                false => Task::Files {
                    folder: record.clone(),
                    anchor,
                    known,
                    place: next,
                    count: run.len(),
                },
            });
            next.position += run.len();
        }
        Some(Output::Folder(place, record))
    }

    fn read_folder(&self, task: &mut FolderTask<'a>) -> Option<FolderRecord> {
        // With no room left, a watch and a listing would be for nothing.
        if self.budget.ran_out() && task.known.is_none() {
            return None;
        }
        task.anchor = task.anchor.open_folder(&task.path).ok()?;
        let FolderTask { path, anchor, scope, known, place } = &*task;
        // The watch comes first, so that nothing can change unseen between it and the listing.
        let watch = self.watch(&anchor.dir);
        let stamp = Stamp::settled(&anchor.dir.stat().ok()?);
        let folder = Folder {
            dir: &anchor.dir,
            path,
            boundary: self.boundary,
            scope,
            is_named: place.depth == 0,
        };
        let listing = match known.and_then(|known| known.confirmed_listing(&folder)) {
            Some(listing) => listing.clone(),
            None => {
                let mut listing =
                    Listing::read(&folder, |count| self.budget.may_hold(count)).ok()??;
                listing.shrink();
                Arc::new(listing)
            }
        };
        Some(FolderRecord {
            path: path[..].into(),
            listing,
            stamp,
            watch,
            inherited: scope.fingerprint(),
            holds_denied: Memo::default(),
            is_filtered: Memo::default(),
        })
    }

    fn watch(&self, dir: &Dir) -> Option<WatchId> {
        let watched = self.watcher.filter(|_| self.watch_failure.get().is_none())?.watch(dir);
        watched.inspect_err(|error| _ = self.watch_failure.set(cause_of(error))).ok()
    }

    fn read_files(
        &self,
        folder: &FolderRecord,
        anchor: &Anchor,
        known: Option<KnownFolder<'a>>,
        positions: Range<usize>,
        buffer: &mut Buffer,
    ) -> Vec<File<'a>> {
        let (listing, known) = (&*folder.listing, known.map(KnownFolder::entries));
        let read = |position: usize| {
            let name = listing.name(&listing.entries[position]);
            let path = || [&folder.path, name].concat();
            let known = known.and_then(|known| known.file(name, Some((listing, position))));
            match known.and_then(|known| known.current(|| anchor.stat_file(&path()))) {
                Some((record, blocks)) => File::Kept(record, blocks),
                None if self.is_full.load(Relaxed) => File::LeftOut,
                None => {
                    sign_file(anchor.open_file(&path()), buffer).map_or(File::LeftOut, File::Signed)
                }
            }
        };
        positions.map(read).collect()
    }
}

impl<'a> ordered::Job for Refresh<'a> {
    type Task = Task<'a>;
    type Output = Output<'a>;
    type Scratch = Buffer;

    fn work(&self, task: Task<'a>, buffer: &mut Buffer, tasks: &mut Vec<Task<'a>>) -> Output<'a> {
        match task {
            _ if self.is_closed.load(Relaxed) => Output::Nothing,
            Task::Folder(folder) => self.visit(folder, tasks).unwrap_or(Output::Nothing),
            Task::Files { folder, anchor, known, place, count } => {
                let positions = place.position..place.position + count;
                Output::Files(place, self.read_files(&folder, &anchor, known, positions, buffer))
            }
        }
    }

    fn weight(&self, output: &Output) -> f32 {
        const MAX_WAITING_WORDS: f32 = 1_000_000.0;
        let Output::Files(_, files) = output else { return 0.0 };
        let words = files
            .iter()
            .map(|file| if let File::Signed(file) = file { file.signatures.len() } else { 0 });
        words.sum::<usize>() as f32 / MAX_WAITING_WORDS
    }
}
