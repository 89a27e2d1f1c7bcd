//! How many threads a run gets.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::platform::{Core, disk_reads, unshare_credentials};

/// A run shorter than this is over before a thread would pay for itself.
const SOLO_TIME: Duration = Duration::from_micros(500);
/// Unless this many tasks are waiting.
const LONG_BACKLOG: usize = 48;
/// How often a run asks whether it is waiting for the disk.
const DISK_CHECK: Duration = Duration::from_millis(1);

/// Past this, threads contend in the kernel for more than they gain.
const MAX_THREADS: usize = if cfg!(target_os = "macos") { 6 } else { 16 };

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS));

/// Helpers at work in the whole process, less the threads that sleep, so that concurrent and nested runs
/// share the cores.
static BUSY: AtomicIsize = AtomicIsize::new(0);

pub struct Crew {
    helpers: usize,
    started: Instant,
    next_disk_check: Duration,
    disk_reads: Option<u64>,
}

/// A helper's claim on a core.
pub struct Helper {
    /// From 1 on. The caller is 0.
    number: usize,
}

impl Crew {
    pub fn new() -> Crew {
        Crew { helpers: 0, started: Instant::now(), next_disk_check: DISK_CHECK, disk_reads: None }
    }

    /// One more helper, if a core is free or the threads so far mostly wait for the disk.
    pub fn hire(&mut self, backlog: usize) -> Option<Helper> {
        let elapsed = self.started.elapsed();
        if elapsed < SOLO_TIME && backlog < LONG_BACKLOG {
            return None;
        }
        let limit = if self.waits_for_disk(elapsed) { MAX_THREADS } else { *CORES };
        let claim = |busy: isize| {
            (self.helpers + 1 < limit && busy + 1 < limit as isize).then_some(busy + 1)
        };
        BUSY.fetch_update(Relaxed, Relaxed, claim).ok()?;
        self.helpers += 1;
        Some(Helper { number: self.helpers })
    }

    fn waits_for_disk(&mut self, elapsed: Duration) -> bool {
        if elapsed < self.next_disk_check {
            return false;
        }
        self.next_disk_check = elapsed + DISK_CHECK;
        let now = disk_reads();
        self.disk_reads.replace(now).is_some_and(|before| now > before)
    }
}

impl Helper {
    /// Where the system has no thread to give, the run goes on without it.
    pub fn start<'scope>(
        self,
        scope: &'scope thread::Scope<'scope, '_>,
        work: impl FnOnce(usize) + Send + 'scope,
    ) {
        let callers_core = (self.number == 1).then(Core::current);
        _ = thread::Builder::new().name("repo-search".into()).spawn_scoped(scope, move || {
            callers_core.inspect(|core| core.avoid());
            unshare_credentials();
            work(self.number);
            drop(self);
        });
        // If the helper landed on this core, this lets it move away now.
        thread::yield_now();
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, Relaxed);
    }
}

/// Lends this thread's core to other runs while it sleeps, such as the one over the large file it waits for.
pub fn lending_core(sleep: impl FnOnce()) {
    BUSY.fetch_sub(1, Relaxed);
    sleep();
    BUSY.fetch_add(1, Relaxed);
}
