//! The paths in git's index.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use bstr::ByteSlice;
use foldhash::HashSet;
use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;

use super::absent::Absent;
use super::config::Config;
use crate::base::path::folder_of;
use crate::base::stamp::fingerprint;

/// Decoding a large index takes longer than searching a small folder, so the last few are kept, by version.
static RECENT: Mutex<VecDeque<(u64, Arc<Tracked>)>> = Mutex::new(VecDeque::new());
const RECENT_LIMIT: usize = 8;

pub struct Tracked {
    /// A fingerprint for each file, and for each folder above one.
    keys: HashSet<u64>,
    pub absent: Vec<Absent>,
    ignore_case: bool,
    precompose: bool,
}

impl Tracked {
    pub fn load(index: &Path, version: u64, config: &Config) -> Option<Arc<Tracked>> {
        if let Some((_, tracked)) = RECENT.lock().iter().find(|(kept, _)| *kept == version) {
            return Some(tracked.clone());
        }
        // The decoder can panic on a damaged file, which must not cost the whole answer.
        let tracked = Arc::new(std::panic::catch_unwind(|| Tracked::decode(index, config)).ok()??);
        let mut recent = RECENT.lock();
        recent.truncate(RECENT_LIMIT - 1);
        recent.push_front((version, tracked.clone()));
        Some(tracked)
    }

    fn decode(index: &Path, config: &Config) -> Option<Tracked> {
        let options = gix_index::decode::Options {
            thread_limit: Some(1),
            alloc_limit_bytes: Some(1 << 30),
            ..Default::default()
        };
        #[cfg(not(target_os = "wasi"))]
        let index = gix_index::File::at(index, config.hash, true, options).ok()?;
        // That needs a mapping. This cannot join the halves of a split index, which so counts as unreadable.
        #[cfg(target_os = "wasi")]
        let index = {
            let (bytes, now) = (std::fs::read(index).ok()?, std::time::SystemTime::now().into());
            let (state, _) =
                gix_index::State::from_bytes(&bytes, now, config.hash, options).ok()?;
            state.link().is_none().then_some(state)?
        };
        let Config { ignore_case, precompose, .. } = *config;
        let absent = Absent::all_in(&index);
        let mut tracked = Tracked { keys: HashSet::default(), absent, ignore_case, precompose };
        tracked.keys.reserve(index.entries().len() * 9 / 8);
        let mut previous: &[u8] = b"";
        for entry in index.entries() {
            let path: &[u8] = entry.path(&index);
            tracked.keys.insert(tracked.key(path, entry.mode.is_submodule()));
            let mut folder = folder_of(path);
            while !previous.starts_with(folder) {
                let above = &folder[..folder.len() - 1];
                tracked.keys.insert(tracked.key(above, true));
                folder = folder_of(above);
            }
            previous = path;
        }
        Some(tracked)
    }

    pub fn holds(&self, path: &[u8], is_folder: bool) -> bool {
        if self.precompose && !path.is_ascii() {
            let composed: String = path.chars().nfc().collect();
            return self.keys.contains(&self.key(composed.as_bytes(), is_folder));
        }
        self.keys.contains(&self.key(path, is_folder))
    }

    fn key(&self, path: &[u8], is_folder: bool) -> u64 {
        match self.ignore_case {
            true => fingerprint((&path.to_ascii_lowercase()[..], is_folder)),
            false => fingerprint((path, is_folder)),
        }
    }
}
