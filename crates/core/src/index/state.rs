//! What queries and the background thread share.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::{Condvar, Mutex, MutexGuard, RwLock};
use serde::Serialize;

use super::build::identity_of;
use super::changes::{Changes, Epoch};
use super::signatures::Signatures;
use super::snapshot::Snapshot;
use super::view::{Lookup, View};
use crate::base::error::cause_of;
use crate::exec::Deadline;
use crate::platform::Watcher;
use crate::tree::Site;

/// Where files have no watches of their own, up to this many are swept on every query, in a millisecond or two.
const ALWAYS_SWEPT_FILES: usize = 2000;

pub struct Index {
    /// A real path.
    pub(super) root: PathBuf,
    pub(super) max_memory: usize,
    pub(super) state: Mutex<State>,
    pub(super) signatures: RwLock<Signatures>,
    /// A query found something that the snapshot has wrong.
    pub(super) is_outdated: Arc<AtomicBool>,
    /// Cancelled once the index is closed.
    pub(super) life: Deadline,
    pub(super) wake: Condvar,
}

#[derive(Default)]
pub(super) struct State {
    /// None until the first build ends, and after a failure.
    pub(super) snapshot: Option<Arc<Snapshot>>,
    /// None when queries sweep.
    pub(super) watcher: Option<Arc<Watcher>>,
    pub(super) changes: Arc<Changes>,
    pub(super) epoch: Epoch,
    pub(super) why_sweeping: Option<String>,
    pub(super) failure: Option<String>,
}

impl State {
    /// Under the lock, so that no event is ever on its way from the queue to `changes` when a query starts.
    pub(super) fn drain(&mut self) {
        if let Some(watcher) = &self.watcher {
            let snapshot = self.snapshot.as_deref();
            watcher.drain(|change| {
                Arc::make_mut(&mut self.changes).note(change, self.epoch, snapshot)
            });
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "IndexStatus", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// `capped`: the memory cap was reached, and the files past it are scanned. `failed`: all are.
    #[cfg_attr(test, ts(type = r#""building" | "ready" | "capped" | "failed" | "closed""#))]
    health: &'static str,
    #[cfg_attr(test, ts(type = r#""events" | "sweep""#))]
    freshness: &'static str,
    /// Why it sweeps although `auto` was asked for, or why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The files and the bytes of text that the index covers.
    files: u64,
    bytes: u64,
    memory_bytes: usize,
    max_memory_bytes: usize,
}

impl Index {
    pub(super) fn new(root: PathBuf, sweep: bool, max_memory: usize) -> Index {
        let mut state = State::default();
        match (!sweep).then(Watcher::new) {
            Some(Ok(watcher)) => state.watcher = Some(Arc::new(watcher)),
            Some(Err(error)) => state.why_sweeping = Some(cause_of(&error)),
            None => {}
        }
        Index {
            root,
            max_memory,
            state: Mutex::new(state),
            signatures: RwLock::default(),
            is_outdated: Arc::default(),
            life: Deadline::after(u64::MAX),
            wake: Condvar::new(),
        }
    }

    /// The background thread ends soon after, and frees the memory.
    pub fn close(&self) {
        self.life.cancel();
        *self.state.lock() = State::default();
        self.wake.notify_one();
    }

    pub fn status(&self) -> Status {
        let state = self.state.lock();
        let snapshot = state.snapshot.as_deref();
        Status {
            health: match snapshot {
                _ if self.life.is_cancelled() => "closed",
                None if state.failure.is_some() => "failed",
                None => "building",
                Some(snapshot) if snapshot.is_capped => "capped",
                Some(_) => "ready",
            },
            freshness: if state.watcher.is_some() { "events" } else { "sweep" },
            reason: state.failure.clone().or_else(|| state.why_sweeping.clone()),
            files: snapshot.map_or(0, |snapshot| snapshot.files.len() as u64),
            bytes: snapshot.map_or(0, |snapshot| snapshot.totals.bytes()),
            memory_bytes: snapshot.map_or(0, |snapshot| snapshot.memory),
            max_memory_bytes: self.max_memory,
        }
    }

    /// None while there is no snapshot that fits `site`.
    pub(crate) fn view(&self, site: &Site, lookup: Lookup) -> Option<View> {
        self.view_from(self.state.lock(), site, lookup, true)
    }

    pub(super) fn view_from(
        &self,
        mut state: MutexGuard<State>,
        site: &Site,
        lookup: Lookup,
        trusts_events: bool,
    ) -> Option<View> {
        state.drain();
        let snapshot =
            state.snapshot.clone().filter(|snapshot| snapshot.boundary == site.boundary)?;
        let (changes, watcher) = (state.changes.clone(), state.watcher.clone());
        // Taken while the snapshot is still the latest, so that none of its slots has been given away.
        let signatures = self.signatures.read();
        drop(state);
        let candidates =
            lookup.required.as_ref().and_then(|need| signatures.matching(need, &snapshot.partial));
        let probed = lookup.probes.as_ref().map(|probes| probes.in_slots(&signatures));
        drop(signatures);

        // No event tells that the root, or a folder above it, was replaced.
        let has_same_root = || identity_of(&self.root).is_ok_and(|now| now == snapshot.identity);
        let sees_links = |watcher: Arc<Watcher>| {
            watcher.watches_every_file()
                || snapshot.files.len() > ALWAYS_SWEPT_FILES && changes.hold_no_link(&snapshot)
        };
        let is_trusted = trusts_events
            && changes.unknown.is_none()
            && watcher.is_some_and(sees_links)
            && has_same_root();
        Some(View::new(
            snapshot,
            changes,
            lookup,
            is_trusted,
            candidates,
            probed,
            self.is_outdated.clone(),
        ))
    }
}
