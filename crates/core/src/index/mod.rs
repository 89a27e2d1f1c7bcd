//! An in-memory index that only chooses candidates, as the walk's cache.
//!
//! A query never waits for it to catch up. It takes the last snapshot and the changes since, and goes to the
//! disk for whatever those put in doubt. A background thread folds changes into the next snapshot. The index
//! knows nothing of queries but the text that they need.

mod blocks;
mod budget;
mod build;
mod cache;
mod changes;
mod features;
mod grams;
mod names;
mod records;
mod refresh;
mod sieve;
mod signatures;
mod sketch;
mod snapshot;
mod state;
mod totals;
mod upkeep;
mod view;

pub use sketch::{Probes, Sketched};
pub use state::Index;
#[cfg(test)]
pub use state::Status;
pub use view::{Lookup, View};
