//! When work must stop: on cancellation, at the deadline, or once the answer is settled.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// The caller's handle on one call.
#[derive(Default)]
pub struct Control {
    cancelled: AtomicBool,
    scanned: AtomicU64,
}

impl Control {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Entries visited so far.
    pub fn scanned(&self) -> u64 {
        self.scanned.load(Relaxed)
    }

    pub(crate) fn set_scanned(&self, scanned: u64) {
        self.scanned.store(scanned, Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub(crate) fn fail_if_cancelled(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::new("aborted", "the call was aborted"))
        } else {
            Ok(())
        }
    }
}

pub struct Stop<'a> {
    control: &'a Control,
    deadline: Instant,
    settled: AtomicBool,
}

impl<'a> Stop<'a> {
    pub fn new(control: &'a Control, started: Instant, timeout_ms: u64) -> Stop<'a> {
        let deadline = started + Duration::from_millis(timeout_ms);
        Stop { control, deadline, settled: AtomicBool::new(false) }
    }

    /// Says that nothing still being worked on can change the answer.
    pub fn settle(&self) {
        self.settled.store(true, Relaxed);
    }

    pub fn is_due(&self) -> bool {
        self.settled.load(Relaxed) || self.control.is_cancelled() || Instant::now() >= self.deadline
    }
}
