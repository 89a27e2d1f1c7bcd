//! Lends a run further threads of the pool, for as long as it lasts and while cores are free.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{mem, thread};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::pool;
use crate::platform::disk_reads;

/// A run shorter than this is over before a helper would pay for itself.
const SOLO_TIME: Duration = Duration::from_micros(100);
/// Unless this many tasks are waiting.
const LONG_BACKLOG: usize = 4;
const SPIN_TIME: Duration = Duration::from_micros(80);
/// How often a run asks whether it is waiting for the disk.
const DISK_CHECK: Duration = Duration::from_millis(1);

/// Past this, threads contend in the kernel for more than they gain.
const MAX_THREADS: usize = if cfg!(target_os = "macos") { 6 } else { 16 };

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS));

/// Helpers in the whole process.
static LENT: AtomicIsize = AtomicIsize::new(0);
/// Threads of any run that sleep, and so leave a core to concurrent and nested runs.
static ASLEEP: AtomicIsize = AtomicIsize::new(0);

type Work<'a> = dyn Fn(&Arc<Helpers>) + Sync + 'a;

pub struct Helpers {
    started: Instant,
    state: Mutex<State>,
    has_left: Condvar,
}

#[derive(Default)]
struct State {
    /// None once the run is over.
    work: Option<&'static Work<'static>>,
    hired: usize,
    working: usize,
    panic: Option<Box<dyn Any + Send>>,
    /// When it was last asked, and what it was.
    disk_reads: (Duration, Option<u64>),
}

/// Runs `work` here, and again on each helper that it hires. A panic in any of them reaches the caller.
pub fn with_helpers(work: &Work) {
    // SAFETY: the reference is used only by `take_part`, which takes it and counts itself in `working`
    // under one lock. This function removes it and waits for that count to be 0, and cannot unwind before.
    let work = unsafe { mem::transmute::<&Work, &'static Work<'static>>(work) };
    let state = Mutex::new(State { work: Some(work), ..State::default() });
    let helpers = Arc::new(Helpers { started: Instant::now(), state, has_left: Condvar::new() });
    helpers.take_part();
    helpers.state.lock().work = None;
    spin_until(|| helpers.state.try_lock().is_some_and(|state| state.working == 0));
    let mut state = helpers.state.lock();
    helpers.has_left.wait_while(&mut state, |state| state.working > 0);
    if let Some(panic) = state.panic.take() {
        resume_unwind(panic);
    }
}

/// Waits without sleeping, for about as long as it would take to fall asleep and be woken.
pub fn spin_until(is_over: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_over() && started.elapsed() < SPIN_TIME {
        (0..8).for_each(|_| std::hint::spin_loop());
    }
}

/// Leaves this thread's core to other runs while it sleeps, such as the one over the large file it waits for.
pub fn sleeping(sleep: impl FnOnce()) {
    ASLEEP.fetch_add(1, Relaxed);
    sleep();
    ASLEEP.fetch_sub(1, Relaxed);
}

impl Helpers {
    /// Adds a helper, if a core is free or the threads so far mostly wait for the disk.
    pub fn hire(self: &Arc<Self>, backlog: usize) {
        let elapsed = self.started.elapsed();
        if elapsed < SOLO_TIME && backlog < LONG_BACKLOG {
            return;
        }
        let mut state = self.state.lock();
        let limit = if state.waits_for_disk(elapsed) { MAX_THREADS } else { *CORES };
        let room = (limit as isize + ASLEEP.load(Relaxed)).min(2 * MAX_THREADS as isize);
        let claim = |lent: isize| (lent + 1 < room).then_some(lent + 1);
        if state.hired + 1 >= limit || LENT.fetch_update(Relaxed, Relaxed, claim).is_err() {
            return;
        }
        state.hired += 1;
        drop(state);

        let helpers = self.clone();
        let started = pool::start(move || {
            helpers.take_part();
            LENT.fetch_sub(1, Relaxed);
        });
        LENT.fetch_sub(started.is_err().into(), Relaxed);
    }

    fn take_part(self: &Arc<Self>) {
        let mut state = self.state.lock();
        let Some(work) = state.work else { return };
        state.working += 1;
        let outcome =
            MutexGuard::unlocked(&mut state, || catch_unwind(AssertUnwindSafe(|| work(self))));
        state.panic = state.panic.take().or(outcome.err());
        state.working -= 1;
        self.has_left.notify_one();
    }
}

impl State {
    fn waits_for_disk(&mut self, elapsed: Duration) -> bool {
        let (asked, before) = self.disk_reads;
        if elapsed < asked + DISK_CHECK {
            return false;
        }
        let now = disk_reads();
        self.disk_reads = (elapsed, Some(now));
        before.is_some_and(|before| now > before)
    }
}
