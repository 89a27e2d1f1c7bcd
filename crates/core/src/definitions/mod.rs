//! The kinds of query that know definitions: those of a name, the outline of files, and the uses of a name.
//!
//! A file is parsed only once the lines that hold the name look as if they could define it, and everything that is
//! said of a file comes from one read. A file that holds the name and cannot be parsed is always counted. This module
//! knows nothing of the walk, the index or any language.

mod finder;
mod named;
mod outline;
mod ranking;
mod record;
mod unparsed;
mod uses;

pub use named::{DefinitionsRequest, definitions};
pub use outline::outline;
pub use uses::uses;

#[cfg(test)]
pub use {record::DefinitionsSummary, uses::UsesSummary};
