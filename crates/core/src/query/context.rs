//! What a call has, whatever its kind.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::exec::Deadline;
use crate::index::Index;
use crate::report::Outbox;

pub struct Context {
    /// They travel beside the request, since they need not be text.
    pub patterns: Vec<Vec<u8>>,
    /// The caller's own text, which stands for the working directory.
    pub input: Option<Vec<u8>>,
    pub index: Option<Arc<Index>>,
    pub deadline: Deadline,
    pub outbox: Outbox,
    /// Decisions go to the summary's log.
    pub explains: bool,
    /// Entries visited so far, for a progress line.
    pub scanned: AtomicU64,
}
