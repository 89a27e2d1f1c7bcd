//! Ranks files against a question or a bug report, and paths against a half-remembered name.
//!
//! Every result is a function of the query and the texts given, in the order given. The crate knows no file
//! system, index or thread.
//!
//! A `Ranker` takes `Evidence` from each file, a `Scorer` weighs it, and `Passages` finds the hits in the
//! best files. For a tree too large to read, a `Shortlist` first chooses the files.

mod english;
mod evidence;
mod finder;
mod fuzzy;
mod heads;
mod mentions;
mod passages;
mod query;
mod role;
mod score;
mod shortlist;
mod words;

pub use evidence::{Evidence, Ranker};
pub use fuzzy::{FolderKey, Fuzzy, key_of};
pub use passages::{Passage, Passages};
pub use score::Scorer;
pub use shortlist::{Shortlist, Sketch};
