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
    /// Reads binary files as if they had been named.
    pub binary: Option<bool>,
    pub max_bytes: u64,
    pub max_total_bytes: u64,
    pub walk_budget: u64,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Matches,
    Files,
    FilesWithoutMatch,
    Count,
    List,
}

/// One way to read the patterns.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// One for each pattern. None: the patterns are literal.
    pub regexes: Vec<String>,
    /// If not, the summary only says whether it matches further lines.
    pub can_answer: bool,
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
    /// At most three, those that can answer first. The first that matches anywhere gives the rows.
    pub readings: Vec<Reading>,
    pub multiline: bool,
    pub dot_all: bool,
    pub ignore_case: bool,
    pub smart_case: bool,
    pub word: bool,
    pub whole_line: bool,
    /// Selects the lines that do not match.
    pub invert: bool,
    /// Each match is a row, or is counted.
    pub only_matching: bool,
    pub trim: bool,
    pub max_columns: Option<usize>,
    /// A row that is cut says where its matches lie in the line.
    pub positions: bool,
    /// A submatch says which pattern it is of and, with `groups`, what it captured.
    pub identifies: bool,
    pub groups: bool,
    /// Counts the rows that the page leaves out too.
    pub totals: bool,
    pub before: usize,
    pub after: usize,
    pub symbols: bool,
    pub offset: u64,
    pub max: u64,
    pub max_count: Option<u64>,
    pub max_output_bytes: u64,
}

impl SearchRequest {
    /// Whether text without a match is part of the answer.
    pub fn seeks_absence(&self) -> bool {
        self.invert || self.mode == Mode::FilesWithoutMatch
    }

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
