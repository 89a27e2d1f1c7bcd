//! What one step met, in order. Nothing counts until the ledger reaches it, so counts do not depend on how far
//! other threads had run ahead.

use std::ops::Range;

use crate::base::bound::Bound;
use crate::base::error::cause_of;
use crate::base::tally::Tally;
use crate::base::unsearched::Unsearched;
use crate::read::Miss;
use crate::walk::Footprint;

/// How many events may wait for their turn. It caps memory while one thread is held up.
const MAX_WAITING_EVENTS: f32 = 100_000.0;

pub struct Batch<Found> {
    /// What the events' `path` ranges point into. For a folder's batch, the folder's path.
    pub paths: Vec<u8>,
    pub events: Vec<Event>,
    /// One for each `Event::Found`.
    pub found: Vec<Found>,
    /// That of what was found.
    pub weight: f32,
}

pub enum Event {
    Counted(Tally),
    Read {
        path: Range<usize>,
        size: u64,
        bytes_read: u64,
    },
    Found(Range<usize>),
    Binary(Range<usize>),
    Unsearched(Unsearched, Range<usize>),
    /// The batch is a folder's.
    Visited(Box<Footprint>),
    /// By the rule of this number.
    Denied(usize),
    /// For the log: a path that was left out, and why.
    Explained(Vec<u8>, String),
    /// The query goes on.
    Missed {
        bound: Bound,
        path: Range<usize>,
        cause: Option<String>,
    },
    /// The query ends here.
    Ended {
        bound: Bound,
        path: Range<usize>,
    },
}

impl Event {
    pub fn missed(miss: Miss, path: Range<usize>) -> Event {
        let cause = if let Miss::Unreadable(error) = &miss { Some(cause_of(error)) } else { None };
        match miss.bound() {
            None => Event::Binary(path),
            Some(bound @ Bound::Timeout) => Event::Ended { bound, path },
            Some(bound) => Event::Missed { bound, path, cause },
        }
    }
}

impl<Found> Batch<Found> {
    pub fn new(paths: Vec<u8>, events: Vec<Event>) -> Self {
        Batch { paths, events, found: Vec::new(), weight: 0.0 }
    }

    pub fn count(&mut self, tally: &Tally) {
        match self.events.last_mut() {
            Some(Event::Counted(sum)) => *sum += tally,
            _ if *tally == Tally::default() => {}
            _ => self.events.push(Event::Counted(*tally)),
        }
    }

    pub fn add(&mut self, path: Range<usize>, found: Found) {
        self.events.push(Event::Found(path));
        self.found.push(found);
    }

    pub fn total_weight(&self) -> f32 {
        self.weight.max(self.events.len() as f32 / MAX_WAITING_EVENTS)
    }
}
