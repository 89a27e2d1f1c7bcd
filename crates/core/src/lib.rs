//! The repo-search engine. It knows nothing of Node.
//!
//! A search goes one way: `request` → `walk` (candidates, narrowed by an `index` if there is one) →
//! `read` → `matcher` → `report`. `search` joins those steps, and `ordered` runs them in parallel.

mod boundary;
mod control;
mod crew;
mod deny;
mod error;
mod git;
mod index;
mod inventory;
mod lane;
mod link;
mod matcher;
mod ordered;
mod platform;
mod read;
mod report;
mod request;
mod search;
mod stamp;
mod walk;
mod watchdog;

pub use boundary::boundary_around;
pub use control::Control;
pub use error::{Error, Result};
pub use index::Index;
pub use inventory::inventory;
pub use lane::read_lane;
pub use link::Link;
pub use report::Answer;
pub use request::{InventoryRequest, Place, SearchRequest};
pub use search::search;
pub use walk::file_types;
