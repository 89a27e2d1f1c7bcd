//! Whether the process at the other end of a Unix socket may read just what this one may.
//!
//! Both ends check. A host that sees more than its client would show what a sandbox hides, and one that sees
//! less would miss rows. `check_host` returns the proof that the client must send, and `check_client` the proof
//! that the host must get. An error says what differs.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod option;

#[cfg(target_os = "linux")]
pub use linux::{check_client, check_host};
#[cfg(target_os = "macos")]
pub use macos::{check_peer as check_client, check_peer as check_host};
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub use {unsupported as check_client, unsupported as check_host};

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn unsupported(_socket: i32) -> std::io::Result<String> {
    Err(std::io::ErrorKind::Unsupported.into())
}
