//! What the index host and its clients need of the addon.

use std::time::Duration;

use napi::bindgen_prelude::*;
use napi_derive::napi;
use repo_search_core as engine;

use crate::guarded;

#[napi]
pub struct Link(Option<engine::Link>);

#[napi]
impl Link {
    #[napi(constructor)]
    pub fn new(address: String) -> Result<Link> {
        guarded(|| Ok(Link(Some(engine::Link::open(address)?))))
    }

    #[napi]
    pub fn exchange(&self, bytes: &[u8], patience_ms: u32) -> Result<Buffer> {
        let patience = Duration::from_millis(patience_ms.into());
        guarded(|| {
            Ok(self.0.as_ref().expect("it is open").exchange(bytes.to_vec(), patience)?.into())
        })
    }

    #[napi]
    pub fn close(&mut self) {
        self.0 = None;
    }
}
