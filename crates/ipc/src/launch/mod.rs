//! The host's end of a launcher's connection. A socket of Node's would cost a fifth of the whole round trip.
//!
//! The request is its length, then text that `src/host/launch.ts` reads. The answer is a series of records: a
//! byte for the kind, a number, and for output that many bytes. Numbers are 32-bit little-endian.
//! Invariant: no launcher, however slow, holds up the host or another launcher.

mod listener;
mod record;
mod reply;

pub use listener::{Launch, listen};
pub use record::{AWAIT_STDIN, DECLINED, EXIT, STDERR, STDOUT};
pub use reply::Reply;
