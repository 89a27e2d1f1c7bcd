//! Finds the lines on which a match starts.
//!
//! Invariant: a search looks at its deadline every few milliseconds, whatever the pattern and the text,
//! and a thread's memory for it has a ceiling. It knows nothing of files, the index or rows.

mod caseless_set;
mod class_sequence;
mod compiled;
mod extent;
mod identifier;
mod interleaved;
mod lines;
mod literal;
mod literal_set;
mod meter;
mod prefilter;
#[cfg(test)]
mod properties;
mod regex;
mod required;
mod sequence_finder;
mod simulation;
mod stepwise;
mod syntax;
mod window_table;

pub use compiled::{Cache, Matcher};
pub use lines::{Found, last_byte};
pub use required::{Required, Requirement, with_ascii_for_lookalikes};
