//! The links through which a caller named paths, so that results keep the caller's names.

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

/// From a real path to the path as it was named. None lies inside another.
#[derive(Default, Hash)]
pub struct NamedLinks(pub BTreeMap<Vec<u8>, Vec<u8>>);

impl NamedLinks {
    /// None for a path that was not reached through a link.
    pub fn as_named(&self, path: &[u8]) -> Option<Vec<u8>> {
        if self.0.is_empty() {
            return None;
        }
        let (real, named) = self.0.range::<[u8], _>((Unbounded, Included(path))).next_back()?;
        let rest = path.strip_prefix(&real[..])?;
        let is_folder = real.is_empty() || real.ends_with(b"/");
        (is_folder || rest.is_empty()).then(|| [named, rest].concat())
    }
}
