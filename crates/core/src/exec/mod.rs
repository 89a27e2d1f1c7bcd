//! Threads, the order of commits, deadlines and cancellation.

mod control;
mod crew;
pub mod ordered;
pub mod watchdog;

pub use control::{Control, Deadline};
