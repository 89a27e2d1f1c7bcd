//! The engine's errors and panics, as JavaScript exceptions with the fields of an `EngineError`.

use napi::bindgen_prelude::*;
use repo_search_core as engine;

pub fn to_exception(env: &Env, error: engine::Error) -> Error {
    let exception = || {
        let mut exception = env.create_error(Error::from_reason(error.message))?;
        exception.set("name", "EngineError")?;
        exception.set("code", serde_json::json!(error.code).as_str())?;
        error.path.map(|path| exception.set("path", path)).transpose()?;
        error.rule.map(|rule| exception.set("rule", rule as u32)).transpose()?;
        Ok(Error::from(exception.to_unknown()))
    };
    exception().unwrap_or_else(|failure| failure)
}

pub fn guarded<T>(env: &Env, work: impl FnOnce() -> engine::Result<T>) -> Result<T> {
    // A Worker's exit must not unload code that a thread or the signal handler still runs.
    retain_current_module_for_unload_safety();
    engine::catching(work).map_err(|error| to_exception(env, error))
}
