//! What the index host and its clients need of the addon. It converts, and knows nothing of the engine.

use std::io;
use std::time::Duration;

use napi::bindgen_prelude::*;
use napi_derive::napi;
use repo_search_ipc as ipc;

fn to_exception(error: io::Error) -> Error {
    Error::from_reason(error.to_string())
}

#[napi]
pub struct BlockingConnection(Option<ipc::BlockingConnection>);

#[napi]
impl BlockingConnection {
    #[napi(constructor)]
    pub fn new(address: String, patience_ms: u32) -> Result<BlockingConnection> {
        let patience = Duration::from_millis(patience_ms.into());
        let opened = ipc::BlockingConnection::open(address.into(), patience);
        Ok(BlockingConnection(Some(opened.map_err(to_exception)?)))
    }

    fn open(&self) -> Result<&ipc::BlockingConnection> {
        self.0.as_ref().ok_or_else(|| Error::from_reason("the connection is closed"))
    }

    #[napi]
    pub fn descriptor(&self) -> Result<i32> {
        Ok(self.open()?.descriptor())
    }

    #[napi]
    pub fn exchange(&self, bytes: &[u8]) -> Result<Buffer> {
        Ok(self.open()?.exchange(bytes.to_vec()).map_err(to_exception)?.into())
    }

    #[napi]
    pub fn close(&mut self) {
        self.0 = None;
    }
}

#[napi]
pub fn check_host(socket: i32) -> Result<String> {
    ipc::check_host(socket).map_err(to_exception)
}

#[napi]
pub fn check_client(socket: i32) -> Result<String> {
    ipc::check_client(socket).map_err(to_exception)
}

#[napi]
pub fn stdin_state() -> &'static str {
    match ipc::stdin_state() {
        ipc::StdinState::Pending => ipc::StdinState::Silent.name(),
        state => state.name(),
    }
}
