//! Calls, and the indexes that they may use.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use napi::bindgen_prelude::*;
use napi_derive::napi;
use repo_search_core as engine;

use crate::exception::{guarded, to_exception};

#[napi]
pub struct Index(Arc<engine::Index>);

#[napi]
impl Index {
    /// Starts indexing `root` in the background.
    #[napi(constructor)]
    pub fn new(env: &Env, root: String, sweep: bool, max_memory_bytes: f64) -> Result<Index> {
        guarded(env, || {
            engine::Index::open(Path::new(&root), sweep, max_memory_bytes as usize).map(Index)
        })
    }

    /// An `IndexStatus`, as JSON.
    #[napi]
    pub fn status(&self) -> String {
        serde_json::json!(self.0.status()).to_string()
    }

    /// Stops the background work and frees the memory. Later searches through it scan.
    #[napi]
    pub fn close(&self) {
        self.0.close();
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.close();
    }
}

/// A query that runs on the engine's own threads. Its answer comes as parcels, of which the last has a summary.
#[napi]
pub struct Call(Arc<engine::Call>);

#[napi]
impl Call {
    /// `request` is a `Request`, as JSON.
    #[napi(constructor)]
    pub fn new(
        env: &Env,
        request: String,
        patterns: Vec<Uint8Array>,
        index: Option<&Index>,
    ) -> Result<Call> {
        let patterns = patterns.iter().map(|pattern| pattern.to_vec()).collect();
        let index = index.map(|index| index.0.clone());
        guarded(env, || engine::Call::start(&request, patterns, index).map(Call))
    }

    #[napi(ts_return_type = "Promise<Parcel>")]
    pub fn next<'env>(&self, env: &'env Env) -> Result<Object<'env>> {
        let (deferred, promise) = env.create_deferred()?;
        self.0.outbox().on_next(|parcel| deferred.resolve(|env| unwrap(&env, parcel)));
        Ok(promise)
    }

    /// As `next`, blocking. Null if none has come in time.
    #[napi(ts_return_type = "Parcel | null")]
    pub fn wait(&self, env: &Env, patience_ms: u32) -> Result<Option<Parcel<'static>>> {
        let parcel = self.0.outbox().wait(Duration::from_millis(patience_ms.into()));
        parcel.map(|parcel| unwrap(env, parcel)).transpose()
    }

    /// Ends the call if its time is up and it is stuck. Returns how many entries it has visited.
    #[napi]
    pub fn check(&self) -> f64 {
        self.0.end_if_overdue();
        self.0.outbox().flush();
        self.0.scanned() as f64
    }

    /// Ends the call at once, with the code `aborted`.
    #[napi]
    pub fn cancel(&self) {
        self.0.cancel();
    }
}

/// So a Worker that is terminated takes its work with it.
impl Drop for Call {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Rows in bulk, in the layout that `report/records.rs` gives.
#[napi(object, object_from_js = false)]
pub struct Parcel<'env> {
    /// A character for each byte, so that an ASCII string is a mere slice of it.
    #[napi(ts_type = "string")]
    pub text: Unknown<'env>,
    #[napi(ts_type = "Uint32Array")]
    pub numbers: Unknown<'env>,
    pub rows: u32,
    /// A `Coverage` with the fields that the kind of query adds, as JSON.
    pub summary: Option<String>,
}

/// It is copied. Memory that is only lent to V8 is not freed until the event loop turns.
fn unwrap<'env>(env: &Env, parcel: engine::Parcel) -> Result<Parcel<'env>> {
    let summary = parcel.end.transpose().map_err(|error| to_exception(env, error))?;
    let text = env.create_string_latin1(&parcel.text)?.raw();
    let numbers = Uint32ArraySlice::copy_from(env, &parcel.numbers)?.raw();
    // SAFETY: both were just made in the handle scope of the call or callback that returns them.
    let [text, numbers] =
        [text, numbers].map(|value| unsafe { Unknown::from_raw_unchecked(env.raw(), value) });
    Ok(Parcel { text, numbers, rows: parcel.rows, summary })
}
