//! The last resort of the deadline, for work that is stuck where it cannot check the time: in a read from
//! a hung file system, or inside one call to a very slow regex.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::exec::{Control, Deadline};

/// How long work gets to notice by itself that it must stop.
const GRACE: Duration = Duration::from_millis(250);

/// Runs `work` on a thread of its own. None if it had to be left behind; it ends when its call returns.
pub fn supervise<T: Send + 'static>(
    control: &Arc<Control>,
    started: Instant,
    timeout_ms: u64,
    work: impl Fn() -> T + Send + Sync + 'static,
) -> Option<T> {
    let work = Arc::new(work);
    let (sender, receiver) = mpsc::channel();
    let spawned = thread::Builder::new().name("repo-search".into()).spawn({
        let work = work.clone();
        move || drop(sender.send(work()))
    });
    let Ok(worker) = spawned else { return Some(work()) };

    let deadline = Deadline::new(control, started, timeout_ms);
    loop {
        let is_last_wait = deadline.is_due();
        match receiver.recv_timeout(GRACE) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) if is_last_wait => return None,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => resume_unwind(worker.join().err()?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_stuck_work_behind() {
        let stuck = || thread::sleep(Duration::from_secs(600));
        assert_eq!(supervise(&Arc::default(), Instant::now(), 0, stuck), None);
    }

    #[test]
    #[should_panic(expected = "from the work")]
    fn hands_a_panic_to_the_caller() {
        supervise::<()>(&Arc::default(), Instant::now(), 60_000, || panic!("from the work"));
    }
}
