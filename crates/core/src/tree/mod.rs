//! What a call may see: the boundary, the denials, and git's rules and index.
//!
//! No path that a caller names gets past `Site` unless its real path is inside the boundary and not denied.
//! This module answers for single paths, and knows nothing of walking or of what files hold.

mod deny;
pub mod git;
mod links;
mod respell;
mod rule_file;
mod site;

pub use deny::{Deny, FolderDeny};
pub use links::NamedLinks;
pub use rule_file::rule_file;
pub use site::{Site, boundary_around};
