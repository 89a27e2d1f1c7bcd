//! What one task found, in order. Nothing counts until the collector reaches it, so counts do not depend on
//! how far other threads had run ahead.

use std::ops::Range;

use super::{Bound, Records, Tally};
use crate::base::error::cause_of;
use crate::base::stamp::Stamp;
use crate::read::Miss;

#[derive(Default)]
pub struct Batch {
    /// What the events' `path` ranges point into. For a folder's batch, the folder's path.
    pub paths: Vec<u8>,
    pub events: Vec<Event>,
    pub records: Records,
}

impl Batch {
    pub fn count(&mut self, tally: &Tally) {
        match self.events.last_mut() {
            Some(Event::Counted(sum)) => *sum += tally,
            _ => self.events.push(Event::Counted(*tally)),
        }
    }
}

pub enum Event {
    Counted(Tally),
    Searched {
        path: Range<usize>,
        size: u64,
        bytes_read: u64,
        is_other_encoding: bool,
    },
    Binary,
    /// The search goes on.
    Missed {
        bound: Bound,
        path: Range<usize>,
        cause: Option<Box<str>>,
    },
    /// The search ends here.
    Ended {
        bound: Bound,
        path: Range<usize>,
    },
    /// These records are files.
    Files(Range<usize>),
    Rows(FileRows),
}

pub struct FileRows {
    pub path: Range<usize>,
    pub stamp: Stamp,
    /// How many rows were found.
    pub total: u64,
    /// How many of them come before the first that has a record.
    pub unwritten: u64,
    /// They stop short of the last row once they pass the bound on output.
    pub records: Range<usize>,
}

impl Event {
    pub fn ended(bound: Bound, path: Range<usize>) -> Event {
        Event::Ended { bound, path }
    }

    pub fn missed(miss: Miss, path: Range<usize>) -> Event {
        let cause =
            if let Miss::Unreadable(error) = &miss { Some(cause_of(error).into()) } else { None };
        miss.bound().map_or(Event::Binary, |bound| Event::Missed { bound, path, cause })
    }
}
