//! The memory that an index may take.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::records::ENTRY_BYTES;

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
        taken.map(drop).inspect_err(|_| self.run_out()).ok()
    }

    /// How many entries a folder can have and still fit.
    pub fn room_for_entries(&self) -> u64 {
        (self.limit.saturating_sub(self.used()) / ENTRY_BYTES) as u64
    }

    pub fn run_out(&self) {
        self.ran_out.store(true, Relaxed);
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn ran_out(&self) -> bool {
        self.ran_out.load(Relaxed)
    }
}
