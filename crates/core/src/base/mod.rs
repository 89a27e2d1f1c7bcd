//! What every other module speaks of: errors, requests, bounds, counts, paths, lines and stamps.
//!
//! It holds data and pure functions, and knows no step of a query.

pub mod bound;
pub mod error;
pub mod lines;
pub mod lookalike;
pub mod path;
pub mod request;
pub mod stamp;
pub mod tally;
pub mod unsearched;
