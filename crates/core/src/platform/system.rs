//! Facts about the system, which a WASI build learns only when it runs.

use std::env;
use std::path::PathBuf;

pub fn home_dir() -> Option<PathBuf> {
    if cfg!(target_os = "wasi") { env::var_os("HOME").map(PathBuf::from) } else { env::home_dir() }
}

#[cfg(not(target_os = "wasi"))]
pub fn is_macos() -> bool {
    cfg!(target_os = "macos")
}

#[cfg(target_os = "wasi")]
#[link(wasm_import_module = "host")]
// SAFETY: `src/wasi/worker.ts` supplies it, and it touches no memory.
unsafe extern "C" {
    pub safe fn is_macos() -> bool;
}
