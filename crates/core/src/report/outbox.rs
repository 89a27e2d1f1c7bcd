//! Where rows wait for the caller, who takes them all at the end, or parcel by parcel.

use std::mem::take;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::base::error::Result;
use crate::exec::{Deadline, pool};

/// A stream's work pauses while this much text waits.
const MAX_STREAMED_BYTES: usize = 256 << 10;

/// A caller that blocks is woken for this much, and else takes what there is when its patience ends. Waking it for
/// each file would slow the search.
const WORTH_WAKING_BYTES: usize = 64 << 10;

/// Whole records, in the layout that `records` describes.
#[derive(Default)]
pub struct Parcel {
    pub text: Vec<u8>,
    pub numbers: Vec<u32>,
    pub rows: u32,
    /// In the last parcel: the summary as JSON, or why there is none.
    pub end: Option<Result<String>>,
}

type Receiver = Box<dyn FnOnce(Parcel) + Send>;

#[derive(Default)]
struct State {
    parcel: Parcel,
    receiver: Option<Receiver>,
    /// Gets every parcel that no other receiver waits for.
    standing: Option<fn(Parcel)>,
    is_closed: bool,
    is_paused: bool,
}

pub struct Outbox {
    state: Mutex<State>,
    has_changed: Condvar,
    is_streamed: bool,
    is_in_bulk: bool,
    deadline: Deadline,
}

impl Outbox {
    pub fn new(is_streamed: bool, deadline: Deadline) -> Outbox {
        Outbox {
            state: Mutex::default(),
            has_changed: Condvar::new(),
            is_streamed,
            is_in_bulk: false,
            deadline,
        }
    }

    /// A receiver is then woken no sooner than a caller that blocks, or by `flush`.
    pub fn in_bulk(self, is_in_bulk: bool) -> Outbox {
        Outbox { is_in_bulk, ..self }
    }

    pub fn flush(&self) {
        self.hand_over(&mut self.state.lock());
    }

    /// Time spent waiting for a slow reader does not count against the deadline.
    pub fn add(&self, write: impl FnOnce(&mut Parcel)) {
        let mut state = self.state.lock();
        if state.is_closed {
            return;
        }
        write(&mut state.parcel);
        self.deliver(&mut state);
        let is_full = |state: &mut State| {
            self.is_streamed && !state.is_closed && state.parcel.text.len() >= MAX_STREAMED_BYTES
        };
        if is_full(&mut state) {
            let paused = Instant::now();
            state.is_paused = true;
            pool::while_paused(|| self.has_changed.wait_while(&mut state, is_full));
            self.deadline.extend(paused.elapsed());
            state.is_paused = false;
        }
    }

    /// Hands on the rows of an outbox that has no caller.
    pub fn move_to(&self, empty: &Outbox) {
        empty.add(|parcel| *parcel = take(&mut self.state.lock().parcel));
    }

    /// Only the first end counts.
    pub fn close(&self, end: Result<String>) {
        let mut state = self.state.lock();
        if !state.is_closed {
            (state.parcel.end, state.is_closed) = (Some(end), true);
            self.deliver(&mut state);
        }
    }

    /// `receiver` gets the next parcel, on whichever thread completes it.
    pub fn on_next(&self, receiver: impl FnOnce(Parcel) + Send + 'static) {
        let mut state = self.state.lock();
        state.receiver = Some(Box::new(receiver));
        self.deliver(&mut state);
    }

    /// Where there are no threads, this does the call's work, and `receiver` gets each parcel.
    #[cfg(target_os = "wasi")]
    pub fn run_here(&self, receiver: fn(Parcel)) {
        self.state.lock().standing = Some(receiver);
        pool::run_here();
    }

    /// The next parcel, if it comes in time.
    pub fn wait(&self, patience: Duration) -> Option<Parcel> {
        let mut state = self.state.lock();
        self.has_changed.wait_while_for(&mut state, |state| !self.is_urgent(state), patience);
        self.has_changed.notify_all();
        self.is_ready(&state).then(|| take(&mut state.parcel))
    }

    pub fn is_paused(&self) -> bool {
        self.state.lock().is_paused
    }

    fn is_ready(&self, state: &State) -> bool {
        state.parcel.end.is_some() || self.is_streamed && state.parcel.rows > 0
    }

    fn is_urgent(&self, state: &State) -> bool {
        state.parcel.end.is_some()
            || self.is_streamed && state.parcel.text.len() >= WORTH_WAKING_BYTES
    }

    fn deliver(&self, state: &mut MutexGuard<State>) {
        if self.is_urgent(state) {
            self.has_changed.notify_all();
        } else if self.is_in_bulk {
            return;
        }
        self.hand_over(state);
    }

    fn hand_over(&self, state: &mut State) {
        if self.is_ready(state)
            && let Some(receiver) =
                state.receiver.take().or(state.standing.map(|it| Box::new(it) as _))
        {
            receiver(take(&mut state.parcel));
        }
    }
}
