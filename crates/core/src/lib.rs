//! The repo-search engine. It knows nothing of Node.
//!
//! Each module uses only those that are declared after it. `docs/architecture.md` follows a search through them.

mod call;
#[cfg(test)]
mod typescript;

mod definitions;
mod fuzzy;
mod inventory;
mod rank;
mod search;

mod query;

mod index;
mod report;

mod walk;

mod matcher;
mod read;

mod tree;

mod exec;

mod base;

mod platform;

pub use base::error::{Error, ErrorCode, Result, catching};
pub use base::request::Place;
pub use call::Call;
pub use index::Index;
pub use read::read_input_file;
pub use report::Parcel;
pub use tree::boundary_around;
pub use walk::file_types;
