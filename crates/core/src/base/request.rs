//! Requests, with every default filled in.

use std::path::PathBuf;

use serde::Deserialize;

/// Where a call runs and what it may not see.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Place {
    /// Absolute. Stands for the working directory.
    pub root: PathBuf,
    /// Gitignore syntax. `//a/b` is absolute, any other rule with an inner or leading slash is relative to
    /// `root`, and a rule without one matches at any depth. A lone `!` ends a group: an exception lifts only
    /// rules of its own group.
    pub deny: Vec<String>,
    /// Refuses paths outside `root`, even where the repository is larger.
    pub confine: Option<bool>,
}

/// Which files a query looks at, and how much of them it may read.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    #[serde(flatten)]
    pub place: Place,
    /// As the caller wrote them. Empty means `root`.
    pub paths: Vec<String>,
    pub globs: Vec<String>,
    pub types: Vec<String>,
    pub types_not: Vec<String>,
    pub hidden: bool,
    pub ignore: bool,
    pub max_depth: Option<u64>,
    /// The real path of the file that gave the patterns. It is left out, and so is `paths_file`.
    pub pattern_file: Option<PathBuf>,
    pub paths_file: Option<PathBuf>,
    pub encoding: Option<String>,
    pub max_bytes: u64,
    pub max_total_bytes: u64,
    pub walk_budget: u64,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Matches,
    Files,
    Count,
    List,
}

/// Its patterns travel beside it, as bytes.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SearchQuery", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SearchRequest {
    #[serde(flatten)]
    pub selection: Selection,
    /// `files` lists the files that match; `list` lists every file and takes no pattern.
    pub mode: Mode,
    pub regex: bool,
    pub multiline: bool,
    pub ignore_case: bool,
    pub smart_case: bool,
    pub word: bool,
    pub before: usize,
    pub after: usize,
    pub symbols: bool,
    pub offset: u64,
    pub max: u64,
    pub max_count: Option<u64>,
    pub max_output_bytes: u64,
}

impl SearchRequest {
    pub fn has_context(&self) -> bool {
        self.mode == Mode::Matches && self.before + self.after > 0
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InventoryQuery", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct InventoryRequest {
    #[serde(flatten)]
    pub place: Place,
    pub paths: Vec<String>,
    pub contents: bool,
    /// First and last line, 1-based and inclusive.
    pub lines: Option<(usize, usize)>,
    pub encoding: Option<String>,
    pub max_bytes: u64,
    pub max_content_bytes: usize,
    pub max_entries: usize,
    pub max_total_bytes: usize,
    pub max_total_entries: usize,
}
