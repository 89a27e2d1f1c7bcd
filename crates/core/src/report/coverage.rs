//! What a call looked at and what it left out. Every kind of answer has it.

use std::collections::BTreeMap;

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::base::bound::Bound;
use crate::base::tally::Skipped;
use crate::base::unsearched::{MAX_NAMED, Unsearched};

const MAX_PATHS_PER_GAP: usize = 20;
const MAX_LOG_LINES: usize = 10_000;

/// The end of an answer: its coverage, beside the fields that its kind adds.
#[derive(Default, Serialize)]
pub struct Summary<Own> {
    #[serde(flatten)]
    pub coverage: Coverage,
    #[serde(flatten)]
    pub own: Own,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// Null for a call without patterns.
    pub pattern: Option<PatternDigest>,
    /// The bound that ended the call, if one did, comes first.
    pub gaps: Vec<Gap>,
    pub skipped: Skipped,
    /// How many entries each of the request's `deny` rules left out, by the rule's number from 0.
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    pub denied_by: BTreeMap<usize, u64>,
    /// Entries visited.
    pub scanned: u64,
    pub stats: Stats,
    /// This explains an empty answer, and holds only for one.
    pub selected_any_file: bool,
    /// The first few paths of each kind.
    pub unsearched: BTreeMap<Unsearched, Vec<String>>,
    /// The way from `root` up to the boundary, such as "../..". Empty at the top.
    pub to_boundary: String,
    /// With `debug`: each decision that was taken.
    pub log: Vec<String>,
}

/// Something that was not searched.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Gap {
    pub bound: Bound,
    /// How many paths it hit; `paths` holds the first 20. A bound that ends the call names where, if it knows.
    pub count: u64,
    pub paths: Vec<String>,
    /// The system's reason for the first path, such as "permission denied".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    pub engine: Engine,
    pub files_read: u64,
    pub bytes_read: u64,
    pub ms: f64,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineName"))]
#[cfg_attr(test, ts(type = r#""scan" | "index" | "wasi-scan""#))]
pub enum Engine {
    #[default]
    #[cfg_attr(not(target_os = "wasi"), serde(rename = "scan"))]
    #[cfg_attr(target_os = "wasi", serde(rename = "wasi-scan"))]
    Scan,
    #[serde(rename = "index")]
    Index,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PatternDigest {
    pub digest: String,
    pub bytes: usize,
}

impl PatternDigest {
    pub fn of(patterns: &[Vec<u8>]) -> Option<PatternDigest> {
        let joined = patterns.join(&0);
        let digest =
            Sha256::digest(&joined)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        (!patterns.is_empty()).then_some(PatternDigest { digest, bytes: joined.len() })
    }
}

impl Coverage {
    /// Names the bound that ends the call.
    pub fn end(&mut self, bound: Bound, place: Option<String>) {
        let paths = Vec::from_iter(place);
        self.gaps.retain(|gap| gap.bound != bound);
        self.gaps.insert(0, Gap { bound, count: paths.len() as u64, paths, cause: None });
    }

    /// Names a path that was left out, wholly or in part, while the call goes on.
    pub fn miss(&mut self, bound: Bound, path: &str, cause: Option<String>) {
        self.skipped.large += u32::from(bound == Bound::MaxFileBytes);
        self.skipped.unreadable += u32::from(bound == Bound::Unreadable);
        let at = self.gaps.iter().position(|gap| gap.bound == bound).unwrap_or_else(|| {
            self.gaps.push(Gap { bound, count: 0, paths: Vec::new(), cause });
            self.gaps.len() - 1
        });
        let gap = &mut self.gaps[at];
        gap.count += 1;
        gap.paths.extend((gap.paths.len() < MAX_PATHS_PER_GAP).then(|| path.into()));
    }

    pub fn name_unsearched(&mut self, kind: Unsearched, path: &str) {
        let paths = self.unsearched.entry(kind).or_default();
        paths.extend((paths.len() < MAX_NAMED).then(|| path.into()));
    }

    pub fn note(&mut self, line: String) {
        match self.log.len() {
            ..MAX_LOG_LINES => self.log.push(line),
            MAX_LOG_LINES => {
                self.log.push("the log ends here; name a path to see more of it".into())
            }
            _ => {}
        }
    }
}
