//! The process's one pool of threads. They start when needed and end when idle, but for a few while calls are
//! expected.
//!
//! A call gets a thread at once, so a small one never waits behind a few slow ones. Past `MAX_CALLS` they
//! queue. Rayon's pool has neither property: it is of fixed size, and a scope waits for its queued jobs.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use parking_lot::{Condvar, Mutex, MutexGuard};

const MAX_CALLS: usize = 16;
const IDLE_TIME: Duration = Duration::from_secs(1);
/// One for a call and one to help it. An agent calls too seldom to keep them alive by itself.
const STANDING_THREADS: usize = 2;

type Task = Box<dyn FnOnce() + Send>;

struct Pool {
    /// Each of these has a thread on its way.
    handed_out: VecDeque<Task>,
    /// What each idle thread waits on. The last to fall idle is woken first, as its memory is the warmest, and
    /// so the others can end.
    idle: Vec<Arc<Condvar>>,
    queued_calls: VecDeque<Task>,
    running_calls: usize,
    expecting: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool {
    handed_out: VecDeque::new(),
    idle: Vec::new(),
    queued_calls: VecDeque::new(),
    running_calls: 0,
    expecting: 0,
});

/// `call` must not panic. Fails where the system has no thread to give.
pub fn submit(call: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let mut pool = POOL.lock();
    pool.queued_calls.push_back(Box::new(call));
    if cfg!(target_os = "wasi") {
        return Ok(());
    }
    admit_call(&mut pool).inspect_err(|_| _ = pool.queued_calls.pop_back())
}

/// Keeps a few idle threads for as long as `work` runs.
pub fn expecting_calls(work: impl FnOnce()) {
    POOL.lock().expecting += 1;
    work();
    POOL.lock().expecting -= 1;
}

pub(super) fn has_running_calls() -> bool {
    POOL.lock().running_calls > 0
}

/// WASI has no threads, so its calls wait for this.
#[cfg(target_os = "wasi")]
pub fn run_here() {
    POOL.lock().running_calls += 1;
    run_queued_calls();
}

/// Lets another call run while this one waits for its caller, who may be waiting for just that call.
pub fn while_paused(wait: impl FnOnce()) {
    let mut pool = POOL.lock();
    pool.running_calls -= 1;
    _ = admit_call(&mut pool);
    MutexGuard::unlocked(&mut pool, wait);
    pool.running_calls += 1;
}

/// Starts a task at once. Its caller bounds how many there are.
pub(super) fn start(task: impl FnOnce() + Send + 'static) -> io::Result<()> {
    hand_out(&mut POOL.lock(), Box::new(task))
}

fn admit_call(pool: &mut Pool) -> io::Result<()> {
    if pool.running_calls < MAX_CALLS && !pool.queued_calls.is_empty() {
        hand_out(pool, Box::new(run_queued_calls))?;
        pool.running_calls += 1;
    }
    Ok(())
}

fn run_queued_calls() {
    let mut pool = POOL.lock();
    while let Some(call) = pool.queued_calls.pop_front() {
        MutexGuard::unlocked(&mut pool, call);
    }
    pool.running_calls -= 1;
}

fn hand_out(pool: &mut Pool, task: Task) -> io::Result<()> {
    if let Some(has_work) = pool.idle.pop() {
        has_work.notify_one();
    } else {
        thread::Builder::new().name("repo-search".into()).spawn(serve)?;
    }
    pool.handed_out.push_back(task);
    Ok(())
}

fn serve() {
    let (has_work, mut pool) = (Arc::new(Condvar::new()), POOL.lock());
    loop {
        while let Some(task) = pool.handed_out.pop_front() {
            MutexGuard::unlocked(&mut pool, task);
        }
        pool.idle.push(has_work.clone());
        let waited = has_work.wait_for(&mut pool, IDLE_TIME);
        pool.idle.retain(|other| !Arc::ptr_eq(other, &has_work));
        let stands_by = pool.expecting > 0 && pool.idle.len() < STANDING_THREADS;
        if waited.timed_out() && pool.handed_out.is_empty() && !stands_by {
            return;
        }
    }
}
