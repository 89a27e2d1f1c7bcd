//! When work must stop: on cancellation, at the deadline, or once the answer is settled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};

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

/// Says when a call's work must end. Clones are cheap, and all say the same.
#[derive(Clone)]
pub struct Deadline {
    control: Arc<Control>,
    at: Instant,
    settled: Arc<AtomicBool>,
}

impl Deadline {
    pub fn new(control: &Arc<Control>, started: Instant, timeout_ms: u64) -> Deadline {
        let at = started + Duration::from_millis(timeout_ms);
        Deadline { control: control.clone(), at, settled: Arc::default() }
    }

    #[cfg(test)]
    pub fn after(timeout_ms: u64) -> Deadline {
        Deadline::new(&Arc::default(), Instant::now(), timeout_ms)
    }

    /// Says that nothing still being worked on can change the answer.
    pub fn settle(&self) {
        self.settled.store(true, Relaxed);
    }

    pub fn is_due(&self) -> bool {
        self.settled.load(Relaxed) || self.control.is_cancelled() || Instant::now() >= self.at
    }
}
