//! The one way from a selection of files to what a kind of query finds in them.
//!
//! A `Plan` is made once and runs forward: walk, read, examine, commit. Each file is read once, and nothing
//! counts until all before it in path order has been committed, so answers do not depend on threads or on the
//! index. This module knows no kind of query: a new one implements `Query`.

mod batch;
mod context;
mod file;
mod ledger;
mod plan;
mod reader;
mod revisit;

pub use context::Context;
pub use file::{File, Query};
pub use plan::{Plan, Wanted};
