//! The Node binding. It converts, and decides nothing. `npm run generate` writes its TypeScript declarations.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
pub mod call;
mod exception;
pub mod host;
#[cfg(unix)]
pub mod launch;
pub mod place;
