//! An in-memory index that only chooses candidates.
//!
//! A query never waits for it to catch up. It takes the last snapshot and the changes since, and goes to the
//! disk for whatever those put in doubt. A background thread folds changes into the next snapshot.

mod blocks;
mod budget;
mod build;
mod changes;
mod grams;
mod known;
mod refresh;
mod signatures;
mod snapshot;
mod stretch;
mod sums;
mod upkeep;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

pub use known::{KnownEntries, KnownFile, KnownFolder};
use parking_lot::{Condvar, Mutex, MutexGuard, RwLock};
use serde::Serialize;
pub use snapshot::FolderRecord;
pub use stretch::{Stops, Stretch};
pub use view::{Question, View};

use crate::base::error::cause_of;
use crate::base::error::{Error, Result};
use crate::base::request::Place;
use crate::platform::{Dir, Watcher};
use crate::tree::Site;
use changes::{Changes, Epoch};
use signatures::Signatures;
use snapshot::Snapshot;

pub struct Index {
    /// A real path.
    root: PathBuf,
    max_memory: usize,
    state: Mutex<State>,
    signatures: RwLock<Signatures>,
    /// A query found something that the snapshot has wrong.
    is_outdated: Arc<AtomicBool>,
    is_closed: AtomicBool,
    wake: Condvar,
}

#[derive(Default)]
struct State {
    /// None until the first build ends, and after a failure.
    snapshot: Option<Arc<Snapshot>>,
    /// None when queries sweep.
    watcher: Option<Arc<Watcher>>,
    changes: Arc<Changes>,
    epoch: Epoch,
    why_sweeping: Option<String>,
    failure: Option<String>,
}

impl State {
    /// Under the lock, so that no event is ever on its way from the queue to `changes` when a query starts.
    fn drain(&mut self) {
        if let Some(watcher) = &self.watcher {
            watcher.drain(|change| Arc::make_mut(&mut self.changes).note(change, self.epoch));
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    health: &'static str,
    freshness: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    files: u64,
    bytes: u64,
    memory_bytes: usize,
    max_memory_bytes: usize,
}

impl Index {
    /// Starts indexing `root` in the background, until `close`.
    pub fn open(root: &Path, sweep: bool, max_memory: usize) -> Result<Arc<Index>> {
        let mut state = State::default();
        match (!sweep).then(Watcher::new) {
            Some(Ok(watcher)) => state.watcher = Some(Arc::new(watcher)),
            Some(Err(error)) => state.why_sweeping = Some(cause_of(&error)),
            None => {}
        }
        let index = Arc::new(Index {
            root: site_of(root)?.root,
            max_memory,
            state: Mutex::new(state),
            signatures: RwLock::default(),
            is_outdated: Arc::default(),
            is_closed: AtomicBool::new(false),
            wake: Condvar::new(),
        });
        let kept = index.clone();
        let spawned =
            thread::Builder::new().name("repo-index".into()).spawn(move || kept.keep_up());
        spawned.map_err(|error| Error::io("the index's thread", &error))?;
        Ok(index)
    }

    /// The background thread ends soon after, and frees the memory.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
        *self.state.lock() = State::default();
        self.wake.notify_one();
    }

    pub fn status(&self) -> Status {
        let state = self.state.lock();
        let snapshot = state.snapshot.as_deref();
        Status {
            health: match snapshot {
                _ if self.is_closed.load(Relaxed) => "closed",
                None if state.failure.is_some() => "failed",
                None => "building",
                Some(snapshot) if snapshot.is_capped => "capped",
                Some(_) => "ready",
            },
            freshness: if state.watcher.is_some() { "events" } else { "sweep" },
            reason: state.failure.clone().or_else(|| state.why_sweeping.clone()),
            files: snapshot.map_or(0, |snapshot| snapshot.files.len() as u64),
            bytes: snapshot.map_or(0, |snapshot| snapshot.sums.total_bytes()),
            memory_bytes: snapshot.map_or(0, |snapshot| snapshot.memory),
            max_memory_bytes: self.max_memory,
        }
    }

    /// Whether it is built, on a local file system that reports its changes.
    pub(crate) fn follows_events(&self) -> bool {
        let state = self.state.lock();
        state.snapshot.is_some() && state.watcher.is_some()
    }

    /// None while there is no snapshot that fits `site`.
    pub(crate) fn view(&self, site: &Site, question: Question) -> Option<View> {
        self.view_from(self.state.lock(), site, question, true)
    }

    fn view_from(
        &self,
        mut state: MutexGuard<State>,
        site: &Site,
        question: Question,
        trusts_events: bool,
    ) -> Option<View> {
        state.drain();
        let snapshot =
            state.snapshot.clone().filter(|snapshot| snapshot.boundary == site.boundary)?;
        let (changes, has_events) = (state.changes.clone(), state.watcher.is_some());
        // Taken while the snapshot is still the latest, so that none of its slots has been given away.
        let signatures = self.signatures.read();
        drop(state);
        let candidates =
            question.need.as_ref().and_then(|need| signatures.matching(need, &snapshot.partial));
        drop(signatures);

        // No event tells that the root, or a folder above it, was replaced.
        let has_same_root = || {
            let root = Dir::open(&self.root).and_then(|root| root.stat());
            root.is_ok_and(|root| (root.device, root.inode) == snapshot.identity)
        };
        let is_trusted =
            trusts_events && has_events && has_same_root() && changes.are_all_known(&snapshot);
        Some(View::new(
            snapshot,
            changes,
            question,
            is_trusted,
            candidates,
            self.is_outdated.clone(),
        ))
    }
}

fn site_of(root: &Path) -> Result<Site> {
    Site::new(&Place { root: root.to_owned(), deny: Vec::new() })
}
