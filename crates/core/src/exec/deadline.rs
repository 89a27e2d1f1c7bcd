//! When work must end: on cancellation, when its time is up, or once the answer is settled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

struct Clock {
    started: Instant,
    allowed_micros: AtomicU64,
    /// When work ends that the answer can do without.
    wind_up_micros: AtomicU64,
    is_cancelled: AtomicBool,
}

/// Clones are cheap, and all say the same.
#[derive(Clone)]
pub struct Deadline {
    clock: Arc<Clock>,
    is_settled: Arc<AtomicBool>,
}

impl Deadline {
    pub fn after(timeout_ms: u64) -> Deadline {
        let allowed_micros = (timeout_ms.min(u64::MAX >> 12) * 1000).into();
        let clock = Clock {
            started: Instant::now(),
            allowed_micros,
            wind_up_micros: u64::MAX.into(),
            is_cancelled: false.into(),
        };
        Deadline { clock: Arc::new(clock), is_settled: Arc::default() }
    }

    /// The same deadline, but one that can be settled without settling this one.
    pub fn child(&self) -> Deadline {
        Deadline { clock: self.clock.clone(), is_settled: Arc::default() }
    }

    /// Says that nothing still being worked on can change the answer.
    pub fn settle(&self) {
        self.is_settled.store(true, Relaxed);
    }

    /// Makes it due after `time` at the latest, though the call is then not overdue.
    pub fn wind_up(&self, time: Duration) {
        self.clock.wind_up_micros.fetch_min((self.elapsed() + time).as_micros() as u64, Relaxed);
    }

    pub fn cancel(&self) {
        self.clock.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.clock.is_cancelled.load(Relaxed)
    }

    pub fn extend(&self, by: Duration) {
        self.clock.allowed_micros.fetch_add(by.as_micros() as u64, Relaxed);
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.started.elapsed()
    }

    /// How long ago its time ran out.
    pub fn overrun(&self) -> Option<Duration> {
        self.elapsed().checked_sub(Duration::from_micros(self.clock.allowed_micros.load(Relaxed)))
    }

    pub fn is_due(&self) -> bool {
        let due =
            self.clock.allowed_micros.load(Relaxed).min(self.clock.wind_up_micros.load(Relaxed));
        self.is_settled.load(Relaxed)
            || self.is_cancelled()
            || self.elapsed() >= Duration::from_micros(due)
    }
}
