//! Questions that are answered at once, on the caller's thread.

use std::path::Path;

use napi::bindgen_prelude::*;
use napi_derive::napi;
use repo_search_core as engine;

use crate::exception::guarded;

/// The real path of the boundary around `root`.
#[napi]
pub fn boundary(env: &Env, root: String) -> Result<String> {
    guarded(env, || Ok(engine::boundary_around(Path::new(&root))?.to_string_lossy().into_owned()))
}

#[napi(object, object_from_js = false)]
pub struct InputFile {
    pub real_path: String,
    pub bytes: Buffer,
}

/// Reads at most `limit + 1` bytes of a regular, undenied file inside the boundary or `tempFolder`.
/// `place` is a `Place`, as JSON.
#[napi]
pub fn read_input_file(
    env: &Env,
    place: String,
    path: String,
    temp_folder: String,
    limit: u32,
) -> Result<InputFile> {
    guarded(env, || {
        let place = serde_json::from_str(&place)
            .map_err(|error| engine::Error::usage(error.to_string()))?;
        let (real_path, bytes) =
            engine::read_input_file(&place, &path, Path::new(&temp_folder), limit.into())?;
        Ok(InputFile { real_path: real_path.to_string_lossy().into_owned(), bytes: bytes.into() })
    })
}

/// `Record<type, glob[]>`, as JSON.
#[napi]
pub fn file_types() -> String {
    serde_json::json!(engine::file_types()).to_string()
}
