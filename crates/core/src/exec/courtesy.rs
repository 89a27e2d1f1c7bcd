//! Background work makes way for calls.

use std::thread;
use std::time::{Duration, Instant};

use super::helpers::sleeping;
use super::pool::has_running_calls;

/// It yields for this long, and after that for half of the time, so that constant calls cannot starve it.
const FULL_COURTESY: Duration = Duration::from_millis(500);
const NAP: Duration = Duration::from_millis(2);

/// One thread's account of the time that it has given up.
pub struct Courtesy {
    started: Instant,
    yielded: Duration,
}

impl Courtesy {
    pub fn new() -> Courtesy {
        Courtesy { started: Instant::now(), yielded: Duration::ZERO }
    }

    pub fn yield_to_calls(&mut self) {
        while has_running_calls() && self.yielded < FULL_COURTESY + self.started.elapsed() / 2 {
            sleeping(|| thread::sleep(NAP));
            self.yielded += NAP;
        }
    }
}
