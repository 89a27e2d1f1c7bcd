//! The WASI binding. It converts, and decides nothing. `src/wasi/worker.ts` is its other half.
//!
//! There are no threads: an order runs to its end inside `run`, and its answer leaves as parcels, of which exactly
//! the last has an end. This crate knows no kind of query.

#![cfg(target_os = "wasi")]

use std::path::PathBuf;

use repo_search_core::{self as engine, Parcel};
use serde::Deserialize;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the order, whose length `run` was given.
    fn receive(into: *mut u8);

    /// Copies a parcel, and blocks while earlier ones are not taken. `end` is JSON.
    fn send(
        text: *const u8,
        text_length: usize,
        numbers: *const u32,
        numbers_length: usize,
        rows: u32,
        end: *const u8,
        end_length: usize,
    );
}

/// One for each function of the addon.
#[derive(Deserialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Order {
    Call { request: String, patterns: Vec<Vec<u8>> },
    Boundary { root: PathBuf },
    ReadInputFile { place: engine::Place, path: String, temp_folder: PathBuf, limit: u64 },
    FileTypes,
}

#[unsafe(no_mangle)]
pub extern "C" fn run(length: usize) {
    let mut order = vec![0; length];
    // SAFETY: the host writes `length` bytes.
    unsafe { receive(order.as_mut_ptr()) };
    let order =
        serde_json::from_slice(&order).map_err(|error| engine::Error::usage(error.to_string()));
    if let Err(error) = order.and_then(carry_out) {
        deliver(Parcel { end: Some(Err(error)), ..Parcel::default() });
    }
}

fn carry_out(order: Order) -> engine::Result<()> {
    let (answer, text) = match order {
        Order::Call { request, patterns } => {
            engine::Call::start(&request, patterns, None)?.outbox().run_here(deliver);
            return Ok(());
        }
        Order::Boundary { root } => {
            (engine::boundary_around(&root)?.display().to_string(), Vec::new())
        }
        Order::ReadInputFile { place, path, temp_folder, limit } => {
            let (real_path, bytes) = engine::read_input_file(&place, &path, &temp_folder, limit)?;
            (real_path.display().to_string(), bytes)
        }
        Order::FileTypes => (serde_json::json!(engine::file_types()).to_string(), Vec::new()),
    };
    deliver(Parcel { text, end: Some(Ok(answer)), ..Parcel::default() });
    Ok(())
}

fn deliver(Parcel { text, numbers, rows, end }: Parcel) {
    let end = serde_json::json!(end).to_string();
    // SAFETY: each pointer is to as many live items as its length says, and the host only reads them.
    unsafe {
        send(
            text.as_ptr(),
            text.len(),
            numbers.as_ptr(),
            numbers.len(),
            rows,
            end.as_ptr(),
            end.len(),
        );
    }
}
