//! Counts the work of a search, and looks at the clock once for each quantum of it.
//!
//! Invariant: once interrupted, always interrupted. It knows nothing of patterns.

use crate::exec::Deadline;

/// The work between two looks at the clock: a few milliseconds at worst. The unit is one step of one
/// thread of an automaton, or a byte that a vector search passes.
pub const QUANTUM: usize = 1 << 19;

pub struct Meter {
    deadline: Deadline,
    unchecked_work: usize,
    is_interrupted: bool,
}

impl Meter {
    pub fn new(deadline: Deadline) -> Meter {
        Meter { deadline, unchecked_work: 0, is_interrupted: false }
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// None if the search must stop.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.unchecked_work = self.unchecked_work.saturating_add(work);
        if self.unchecked_work >= QUANTUM {
            self.unchecked_work = 0;
            self.is_interrupted |= self.deadline.is_due();
        }
        (!self.is_interrupted).then_some(())
    }
}
