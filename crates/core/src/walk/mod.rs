//! The one traversal: the file set below the targets, folder by folder, in path order.
//!
//! It yields steps, which its caller runs in parallel. With a `Cache` it is the same walk, and gives the same
//! files and counts. It knows neither what a cache is made of nor what is done with the files.

mod anchor;
mod cache;
mod entries;
mod filters;
mod globs;
mod listing;
mod runs;
mod scope;
mod spans;
mod step;
mod targets;
mod trail;
mod unsearched;
mod visit;
mod walker;

pub use cache::{Cache, CachedFile, CachedFolder, FolderMemos, Listed, Span};
pub use filters::{Filters, file_types};
pub use listing::{Listing, OpenFolder};
pub use scope::{Scope, ScopePrint};
pub use step::{Candidate, FolderStep, Run, Step};
pub use targets::Target;
pub use trail::{Footprint, Trail};
pub use unsearched::Review;
pub use visit::{Unvisited, Visited};
pub use walker::Walker;
