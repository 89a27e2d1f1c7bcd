//! What every other module speaks of: errors, requests, paths, lines and stamps.
//!
//! It holds data and pure functions, and knows no step of a query.

pub mod error;
pub mod lines;
pub mod path;
pub mod request;
pub mod stamp;
