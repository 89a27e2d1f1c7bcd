//! What decides git's file set, found without running git.

mod absent;
mod config;
mod folding;
mod repository;
mod rules;
mod sieve;
mod tracked;

pub use absent::Absent;
pub use repository::{Repository, git_dir_of};
pub use rules::{Case, FolderRules, Matched, Rules};
