//! From what the threads find to one answer. `src/native/contract.ts` describes its layout.

mod batch;
mod collector;
mod records;
mod row;
mod snippet;

use std::ops::{AddAssign, SubAssign};

pub use batch::{Batch, Event, FileRows};
pub use collector::{Collector, Returned};
pub use records::{Records, escaped_length};
pub use row::{Hit, RowWriter, USUAL_NAME_BYTES};
use serde::Serialize;

pub struct Answer {
    pub summary: Summary,
    pub text: Vec<u8>,
    pub numbers: Vec<u32>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub pattern: Option<PatternDigest>,
    pub gaps: Vec<Gap>,
    pub skipped: Skipped,
    pub scanned: u64,
    pub stats: Stats,
    pub passed_over: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<Vec<Option<repo_search_symbols::Symbol>>>,
    pub selected_any_file: bool,
    pub met_other_encoding: bool,
    pub to_boundary: String,
}

#[derive(Serialize)]
pub struct PatternDigest {
    pub digest: String,
    pub bytes: usize,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    pub engine: &'static str,
    pub files_read: u64,
    pub bytes_read: u64,
    pub ms: f64,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    MaxResults,
    MaxCount,
    MaxFileBytes,
    MaxTotalBytes,
    WalkBudget,
    MaxOutputBytes,
    Timeout,
    Unreadable,
    Changed,
    MaxContentBytes,
    MaxEntries,
    MaxTotalEntries,
}

/// Something that was not searched.
#[derive(Serialize)]
pub struct Gap {
    pub bound: Bound,
    pub count: u64,
    pub paths: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    pub symlinks: u32,
    pub binary: u32,
    pub special: u32,
    pub unreadable: u32,
    pub large: u32,
    pub ignored: u32,
    pub denied: u32,
    pub pattern_file: u32,
    pub paths_file: u32,
}

/// The counts for a stretch of the walk.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub scanned: u64,
    /// The size of the text files, whether or not an index spared reading them.
    pub text_bytes: u64,
    /// Text files that are not UTF-8.
    pub other_encodings: u32,
    pub skipped: Skipped,
}

macro_rules! field_by_field {
    ($operator:ident::$method:ident) => {
        impl $operator<&Tally> for Tally {
            fn $method(&mut self, other: &Tally) {
                self.scanned.$method(other.scanned);
                self.text_bytes.$method(other.text_bytes);
                self.other_encodings.$method(other.other_encodings);
                let (own, other) = (&mut self.skipped, &other.skipped);
                own.symlinks.$method(other.symlinks);
                own.binary.$method(other.binary);
                own.special.$method(other.special);
                own.unreadable.$method(other.unreadable);
                own.large.$method(other.large);
                own.ignored.$method(other.ignored);
                own.denied.$method(other.denied);
                own.pattern_file.$method(other.pattern_file);
                own.paths_file.$method(other.paths_file);
            }
        }
    };
}
field_by_field!(AddAssign::add_assign);
field_by_field!(SubAssign::sub_assign);
