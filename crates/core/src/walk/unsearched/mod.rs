//! Finds, once a walk is over, the content that it did not cover although a caller would expect it to.
//!
//! It names the same paths whether the walk listed a folder or passed over it in a span, and names nothing that
//! is denied or that the filters leave out. It looks at the disk only where there is a candidate.

mod absent;
mod clones;
mod links;
mod review;

pub use review::Review;
