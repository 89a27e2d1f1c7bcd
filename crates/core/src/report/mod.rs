//! What leaves the engine: rows in bulk, and a summary of what the call covered.
//!
//! Whatever is left out is named by a gap, and rows leave in order and for good. This module knows nothing of
//! how files are found or read.

mod coverage;
mod outbox;
mod page;
mod records;
mod row;
pub mod snippet;

pub use coverage::{Coverage, Engine, PatternDigest, Summary};
pub use outbox::{Outbox, Parcel};
pub use page::{FileRows, Page};
pub use records::escaped_length;
pub use row::{Hit, RowWriter};
