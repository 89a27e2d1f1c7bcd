//! One call, from its request to its last parcel, and the list of the kinds of query.
//!
//! A call ends exactly once, with a summary or an error, and in time even if its thread is stuck. This module
//! knows nothing of Node.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::bound::Bound;
use crate::base::error::{Error, ErrorCode, Result, catching};
use crate::base::request::{InventoryRequest, SearchRequest};
use crate::definitions::{DefinitionsRequest, definitions, outline, uses};
use crate::exec::{Deadline, pool};
use crate::fuzzy::{FuzzyRequest, fuzzy};
use crate::index::Index;
use crate::inventory::inventory;
use crate::query::Context;
use crate::rank::{RankRequest, rank};
use crate::report::{Outbox, PatternDigest, Summary};
use crate::search::search;

/// How long work that has started gets to notice by itself that its time is up.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Request {
    /// Counts from the call's start, so it covers any wait for a thread.
    timeout_ms: u64,
    /// Rows leave as they are found, and the work pauses while they are not taken.
    stream: Option<bool>,
    /// A stream's rows wait until there are many or the call is checked, so a quick answer is one parcel.
    in_bulk: Option<bool>,
    /// Fills the summary's `log`.
    debug: Option<bool>,
    /// The last of the byte strings beside the request is no pattern, but a text to search.
    has_input: Option<bool>,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "AnyQuery"))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    Search(SearchRequest),
    Inventory(InventoryRequest),
    Rank(RankRequest),
    Fuzzy(FuzzyRequest),
    Definitions(DefinitionsRequest),
    Outline(SearchRequest),
    Uses(SearchRequest),
}

pub struct Call {
    context: Context,
    has_started: AtomicBool,
    /// Ends the call with its kind's summary for no work at all.
    time_out: fn(&Call),
}

impl Call {
    /// `request` is a `Request`, as JSON.
    pub fn start(
        request: &str,
        mut patterns: Vec<Vec<u8>>,
        index: Option<Arc<Index>>,
    ) -> Result<Arc<Call>> {
        let Request { timeout_ms, stream, in_bulk, debug, has_input, kind } =
            serde_json::from_str(request)
                .map_err(|error| Error::usage(format!("bad request: {error}")))?;
        let deadline = Deadline::after(timeout_ms);
        let (outbox, explains) =
            (Outbox::new(stream == Some(true), deadline.clone()), debug == Some(true));
        let outbox = outbox.in_bulk(in_bulk == Some(true));
        let input = patterns.pop_if(|_| has_input == Some(true));
        let context =
            Context { patterns, input, index, deadline, outbox, explains, scanned: 0.into() };
        match kind {
            Kind::Search(request) => Call::submit(context, request, search),
            Kind::Inventory(request) => Call::submit(context, request, inventory),
            Kind::Rank(request) => Call::submit(context, request, rank),
            Kind::Fuzzy(request) => Call::submit(context, request, fuzzy),
            Kind::Definitions(request) => Call::submit(context, request, definitions),
            Kind::Outline(request) => Call::submit(context, request, outline),
            Kind::Uses(request) => Call::submit(context, request, uses),
        }
    }

    pub fn outbox(&self) -> &Outbox {
        &self.context.outbox
    }

    /// Entries visited so far.
    pub fn scanned(&self) -> u64 {
        self.context.scanned.load(Relaxed)
    }

    /// The call ends at once, and its work at its next look at the deadline.
    pub fn cancel(&self) {
        self.outbox().close(Err(Error::new(ErrorCode::Aborted, "the call was aborted")));
        self.context.deadline.cancel();
    }

    /// Ends the call with the rows so far if its time is up and it cannot say so itself: it is still in the
    /// queue, or in a system call on a hung mount. Whoever waits for a parcel calls this now and then.
    pub fn end_if_overdue(&self) {
        let grace = if self.has_started.load(Relaxed) { GRACE } else { Duration::ZERO };
        if !self.outbox().is_paused()
            && self.context.deadline.overrun().is_some_and(|by| by >= grace)
        {
            (self.time_out)(self);
        }
    }

    fn submit<R: Send + 'static, Own: Default + Serialize + 'static>(
        context: Context,
        request: R,
        answer: fn(&R, &Context) -> Result<Summary<Own>>,
    ) -> Result<Arc<Call>> {
        let time_out = |call: &Call| {
            let mut summary = Summary::<Own>::default();
            summary.coverage.end(Bound::Timeout, None);
            call.end(Ok(summary));
        };
        let call = Arc::new(Call { context, has_started: false.into(), time_out });
        let running = call.clone();
        let work = move || {
            running.has_started.store(true, Relaxed);
            match running.context.deadline.is_due() {
                true => time_out(&running),
                false => running.end(catching(|| answer(&request, &running.context))),
            }
        };
        pool::submit(work).map_err(|error| Error::io("the search's thread", &error))?;
        Ok(call)
    }

    fn end(&self, summary: Result<Summary<impl Serialize>>) {
        self.outbox().close(summary.map(|mut summary| {
            summary.coverage.pattern = PatternDigest::of(&self.context.patterns);
            summary.coverage.stats.ms = self.context.deadline.elapsed().as_micros() as f64 / 1000.0;
            serde_json::to_string(&summary)
                .expect("a summary holds only strings, numbers and lists")
        }));
    }
}
