//! Threads, the order of commits, deadlines and cancellation.
//!
//! All work runs on one bounded pool and ends with its call: no thread is left running once a run returns.
//! This module knows nothing of what the work is.

mod courtesy;
mod deadline;
mod helpers;
pub mod ordered;
pub mod pool;

pub use courtesy::Courtesy;
pub use deadline::Deadline;
