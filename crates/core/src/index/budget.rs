//! The memory that an index may take.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::snapshot::Snapshot;

pub struct Budget {
    limit: usize,
    used: AtomicUsize,
    ran_out: AtomicBool,
}

impl Budget {
    pub fn new(limit: usize, used: usize) -> Budget {
        Budget { limit, used: used.into(), ran_out: false.into() }
    }

    pub fn take(&self, bytes: usize) -> Option<()> {
        let within_limit = |used: usize| Some(used + bytes).filter(|&total| total <= self.limit);
        let taken = self.used.fetch_update(Relaxed, Relaxed, within_limit);
        taken.map(drop).inspect_err(|_| self.ran_out.store(true, Relaxed)).ok()
    }

    /// Whether a folder with this many entries could fit at all.
    pub fn may_hold(&self, entries: usize) -> bool {
        let fits = self.used() + entries * Snapshot::ENTRY_BYTES <= self.limit;
        if !fits {
            self.ran_out.store(true, Relaxed);
        }
        fits
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn ran_out(&self) -> bool {
        self.ran_out.load(Relaxed)
    }
}
