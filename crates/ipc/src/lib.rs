//! How the index host and its clients reach each other, and check that they see the same files.
//! The launcher and the addon share it.
//!
//! Invariant: a check passes only on the kernel's word. Whatever cannot be established fails it.
//! It knows nothing of searches, nor of what the bytes on a connection mean.

mod blocking;
#[cfg(unix)]
pub mod launch;
#[cfg(unix)]
mod peer;
#[cfg(not(unix))]
mod pipe;
#[cfg(unix)]
mod socket;
mod stdin;

pub use blocking::BlockingConnection;
#[cfg(unix)]
pub use peer::{check_client, check_host};
#[cfg(not(unix))]
pub use pipe::{check_client, check_host, connect};
#[cfg(unix)]
pub use socket::connect;
pub use stdin::{StdinState, stdin_state};
