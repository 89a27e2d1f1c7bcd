//! The background thread: builds the index, then refreshes it when it has fallen behind.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::build::{Built, build};
use super::changes::Epoch;
use super::snapshot::Snapshot;
use super::state::{Index, State};
use super::view::Lookup;
use crate::base::error::{Error, Result, catching};
use crate::base::request::Place;
use crate::exec::pool;
use crate::platform::{Change, Dir, release_free_memory};
use crate::tree::{Site, git};

/// How often the thread looks for work. It also keeps the event queue from overflowing.
const TICK: Duration = Duration::from_millis(200);
/// After a refresh it rests this many times as long, so that a busy tree costs little CPU.
const REST_FACTOR: u32 = 10;
const LONGEST_REST: Duration = Duration::from_secs(2);
/// How often everything is checked against the disk, for the changes that cause no event.
const SWEEP_EVERY: Duration = Duration::from_secs(40);

impl Index {
    /// Starts indexing `root` in the background, until `close`.
    pub fn open(root: &Path, sweep: bool, max_memory: usize) -> Result<Arc<Index>> {
        let index = Arc::new(Index::new(site_of(root)?.root, sweep, max_memory));
        let kept = index.clone();
        let spawned = thread::Builder::new()
            .name("repo-index".into())
            .spawn(move || pool::expecting_calls(|| kept.keep_up()));
        spawned.map_err(|error| Error::io("the index's thread", &error))?;
        Ok(index)
    }

    fn keep_up(&self) {
        let mut last_sweep = None;
        loop {
            let started = Instant::now();
            let sweeps = last_sweep.is_none_or(|last: Instant| last.elapsed() >= SWEEP_EVERY);
            if let Err(error) = catching(|| self.refresh(sweeps)) {
                let mut state = self.state.lock();
                (state.snapshot, state.failure) = (None, Some(error.message));
            }
            release_free_memory();
            let sweep_due =
                *last_sweep.insert(last_sweep.filter(|_| !sweeps).unwrap_or(started)) + SWEEP_EVERY;
            let rested = Instant::now() + (started.elapsed() * REST_FACTOR).min(LONGEST_REST);
            if !self.wait_for_work(rested, sweep_due) {
                break;
            }
        }
        *self.state.lock() = State::default();
        *self.signatures.write() = Default::default();
        release_free_memory();
    }

    /// False once the index is closed.
    fn wait_for_work(&self, rested: Instant, sweep_due: Instant) -> bool {
        let mut state = self.state.lock();
        while !self.life.is_cancelled() {
            self.wake.wait_for(&mut state, TICK);
            state.drain();
            let is_behind = !state.changes.is_empty() || self.is_outdated.load(Relaxed);
            if Instant::now() >= if is_behind { rested } else { sweep_due } {
                break;
            }
        }
        !self.life.is_cancelled()
    }

    fn refresh(&self, sweeps: bool) -> Result<()> {
        let site = site_of(&self.root)?;
        let mut state = self.state.lock();
        state.drain();
        state.epoch += 1;
        let (epoch, watcher) = (state.epoch, state.watcher.clone());
        let everything = Lookup { visits_every_folder: true, ..Lookup::default() };
        let last = self.view_from(state, &site, everything, !sweeps);
        if last.is_none() {
            // With nothing to keep, the old signatures would only take up the room.
            self.state.lock().snapshot = None;
            *self.signatures.write() = Default::default();
        }

        // Queries notice a change to git's index or config anyway. This lets the refresh get there first.
        let git_dir =
            git::git_dir_of(&site.boundary).ok().flatten().and_then(|path| Dir::open(&path).ok());
        _ = watcher.as_ref().zip(git_dir).map(|(watcher, dir)| watcher.watch(&dir));

        let built = build(
            &site,
            last.as_ref(),
            &self.signatures,
            watcher.as_deref(),
            self.max_memory,
            &self.life,
        );
        self.install(built?, epoch);
        Ok(())
    }

    fn install(&self, built: Built, epoch: Epoch) {
        let Built { snapshot, watch_failure, met_link } = built;
        let snapshot = Arc::new(snapshot);
        let mut state = self.state.lock();
        self.is_outdated.store(false, Relaxed);
        let changes = Arc::make_mut(&mut state.changes);
        changes.rebase(&snapshot, epoch);
        if met_link {
            changes.note(Change::Unknown, epoch, None);
        }
        if watch_failure.is_some() {
            (state.watcher, state.why_sweeping) = (None, watch_failure);
        }
        let (last, watcher) = (state.snapshot.replace(snapshot.clone()), state.watcher.clone());
        state.failure = None;
        drop(state);

        self.signatures
            .write()
            .reclaim(|slot| snapshot.owners[slot as usize] != Snapshot::NO_OWNER);
        if let Some((last, watcher)) = last.zip(watcher) {
            last.watches_dropped_by(&snapshot).for_each(|id| watcher.unwatch(id));
        }
    }
}

fn site_of(root: &Path) -> Result<Site> {
    Site::new(&Place { root: root.to_owned(), ..Place::default() })
}
