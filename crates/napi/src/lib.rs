//! The Node binding. It converts and schedules, and decides nothing. `src/native/contract.ts` is its contract.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
pub mod host;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use napi::bindgen_prelude::*;
use napi_derive::napi;
use repo_search_core as engine;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Runs engine code. Its errors and its panics both become exceptions.
fn guarded<T>(work: impl FnOnce() -> engine::Result<T>) -> Result<T> {
    // A Worker's exit must not unload code that a thread or the signal handler still runs.
    retain_current_module_for_unload_safety();
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(engine::Error::new("internal", "the search engine panicked; please report this"))
    });
    outcome.map_err(|error| Error::from_reason(error.to_string()))
}

fn from_json<T: DeserializeOwned>(json: &str) -> engine::Result<T> {
    serde_json::from_str(json)
        .map_err(|error| engine::Error::usage(format!("bad request: {error}")))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers hold only strings, numbers and lists")
}

/// Work for libuv's pool.
pub struct Job<T>(Option<Box<dyn FnOnce() -> engine::Result<T> + Send>>);

impl<T: ToNapiValue + TypeName + Send + 'static> Job<T> {
    fn spawn(work: impl FnOnce() -> engine::Result<T> + Send + 'static) -> AsyncTask<Job<T>> {
        AsyncTask::new(Job(Some(Box::new(work))))
    }
}

impl<T: ToNapiValue + TypeName + Send + 'static> Task for Job<T> {
    type Output = T;
    type JsValue = T;

    fn compute(&mut self) -> Result<T> {
        guarded(self.0.take().expect("a job runs once"))
    }

    fn resolve(&mut self, _: Env, output: T) -> Result<T> {
        Ok(output)
    }
}

#[napi]
#[derive(Default)]
pub struct Control(Arc<engine::Control>);

#[napi]
impl Control {
    #[napi(constructor)]
    pub fn new() -> Control {
        Control::default()
    }

    #[napi]
    pub fn cancel(&self) {
        self.0.cancel();
    }

    #[napi]
    pub fn scanned(&self) -> f64 {
        self.0.scanned() as f64
    }
}

#[napi]
pub struct Index(Arc<engine::Index>);

#[napi]
impl Index {
    #[napi(constructor)]
    pub fn new(root: String, sweep: bool, max_memory_bytes: f64) -> Result<Index> {
        guarded(|| {
            engine::Index::open(Path::new(&root), sweep, max_memory_bytes as usize).map(Index)
        })
    }

    #[napi]
    pub fn status(&self) -> String {
        to_json(&self.0.status())
    }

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

pub struct PackedAnswer {
    summary: String,
    text: Vec<u8>,
    numbers: Vec<u32>,
}

impl TypeName for PackedAnswer {
    fn type_name() -> &'static str {
        "PackedAnswer"
    }

    fn value_type() -> ValueType {
        ValueType::Object
    }
}

/// It is copied. Memory that is only lent to V8 is not freed until the event loop turns.
impl ToNapiValue for PackedAnswer {
    unsafe fn to_napi_value(env: sys::napi_env, answer: Self) -> Result<sys::napi_value> {
        let env = Env::from_raw(env);
        let mut object = Object::new(&env)?;
        object.set("summary", answer.summary)?;
        object.set("text", env.create_string_latin1(&answer.text)?)?;
        object.set("numbers", Uint32ArraySlice::copy_from(&env, &answer.numbers)?)?;
        Ok(object.raw())
    }
}

fn prepare_search(
    request: String,
    patterns: Vec<Uint8Array>,
    control: Arc<engine::Control>,
    index: Option<&Index>,
) -> impl FnOnce() -> engine::Result<PackedAnswer> + use<> {
    let patterns = patterns.iter().map(|pattern| pattern.to_vec()).collect();
    let index = index.map(|index| index.0.clone());
    move || {
        let engine::Answer { summary, text, numbers } =
            engine::search(from_json(&request)?, patterns, control, index)?;
        Ok(PackedAnswer { summary: to_json(&summary), text, numbers })
    }
}

#[napi]
pub fn search(
    request: String,
    patterns: Vec<Uint8Array>,
    control: &Control,
    index: Option<&Index>,
) -> AsyncTask<Job<PackedAnswer>> {
    Job::spawn(prepare_search(request, patterns, control.0.clone(), index))
}

#[napi]
pub fn search_sync(request: String, patterns: Vec<Uint8Array>) -> Result<PackedAnswer> {
    guarded(prepare_search(request, patterns, Arc::default(), None))
}

#[napi]
pub fn inventory(request: String, control: &Control) -> AsyncTask<Job<String>> {
    let control = control.0.clone();
    Job::spawn(move || Ok(to_json(&engine::inventory(&from_json(&request)?, &control)?)))
}

#[napi]
pub fn boundary(root: String) -> Result<String> {
    guarded(|| Ok(engine::boundary_around(Path::new(&root))?.to_string_lossy().into_owned()))
}

#[napi(object, object_from_js = false)]
pub struct Lane {
    pub real_path: String,
    pub bytes: Buffer,
}

#[napi]
pub fn read_lane(place: String, path: String, temp_folder: String, limit: u32) -> Result<Lane> {
    guarded(|| {
        let (real_path, bytes) =
            engine::read_lane(&from_json(&place)?, &path, Path::new(&temp_folder), limit.into())?;
        Ok(Lane { real_path: real_path.to_string_lossy().into_owned(), bytes: bytes.into() })
    })
}

#[napi]
pub fn file_types() -> String {
    to_json(&engine::file_types())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error() {
        let error = super::guarded::<()>(|| panic!("on purpose")).unwrap_err();
        assert!(error.reason.starts_with("internal: "));
    }
}
