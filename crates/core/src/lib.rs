//! The repo-search engine. It knows nothing of Node.
//!
//! A search goes one way: `request` → `walk` (candidates, narrowed by an `index` if there is one) →
//! `read` → `matcher` → `report`. `search` joins those steps, and `ordered` runs them in parallel.

mod base;
mod exec;
mod index;
mod inventory;
mod link;
mod matcher;
mod platform;
mod read;
mod report;
mod search;
mod tree;
mod walk;

pub use base::error::{Error, Result};
pub use base::request::{InventoryRequest, Place, SearchRequest};
pub use exec::Control;
pub use index::Index;
pub use inventory::inventory;
pub use link::Link;
pub use read::read_lane;
pub use report::Answer;
pub use search::search;
pub use tree::boundary_around;
pub use walk::file_types;
