//! What the index host and its clients need of the addon. It converts, and knows nothing of the engine.

use std::time::Duration;

use napi::bindgen_prelude::*;
use napi_derive::napi;
use repo_search_ipc as ipc;

/// To a Unix socket or a named pipe.
#[napi]
pub struct BlockingConnection(Option<ipc::BlockingConnection>);

#[napi]
impl BlockingConnection {
    #[napi(constructor)]
    pub fn new(address: String, patience_ms: u32) -> Result<BlockingConnection> {
        let patience = Duration::from_millis(patience_ms.into());
        let opened = ipc::BlockingConnection::open(address.into(), patience);
        Ok(BlockingConnection(Some(opened?)))
    }

    fn open(&self) -> Result<&ipc::BlockingConnection> {
        self.0.as_ref().ok_or_else(|| Error::from_reason("the connection is closed"))
    }

    #[napi]
    pub fn descriptor(&self) -> Result<i32> {
        Ok(self.open()?.descriptor())
    }

    /// Sends `bytes`, which may be none, and returns the next that arrive.
    #[napi]
    pub fn exchange(&self, bytes: &[u8]) -> Result<Buffer> {
        Ok(self.open()?.exchange(bytes.to_vec())?.into())
    }

    #[napi]
    pub fn close(&mut self) {
        self.0 = None;
    }
}

/// Throws unless the host at the other end sees the files that this process sees. Returns the proof to send.
#[napi]
pub fn check_host(socket: i32) -> Result<String> {
    Ok(ipc::check_host(socket)?)
}

/// The same check from the host's side. Returns the proof that the client must send.
#[napi]
pub fn check_client(socket: i32) -> Result<String> {
    Ok(ipc::check_client(socket)?)
}

/// Consumes nothing, and never waits.
#[napi(ts_return_type = "'data' | 'silent' | 'none'")]
pub fn stdin_state() -> &'static str {
    ipc::stdin_state(0).settled().name()
}
