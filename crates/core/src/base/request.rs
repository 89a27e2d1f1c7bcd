//! Requests, with every default filled in. `src/native/contract.ts` describes the fields.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Place {
    pub root: PathBuf,
    pub deny: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Matches,
    Files,
    Count,
    List,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchRequest {
    #[serde(flatten)]
    pub place: Place,
    pub mode: Mode,
    pub paths: Vec<String>,
    pub regex: bool,
    pub multiline: bool,
    pub ignore_case: bool,
    pub smart_case: bool,
    pub word: bool,
    pub encoding: Option<String>,
    pub globs: Vec<String>,
    pub types: Vec<String>,
    pub types_not: Vec<String>,
    pub hidden: bool,
    pub ignore: bool,
    pub max_depth: Option<u64>,
    pub pattern_file: Option<PathBuf>,
    pub paths_file: Option<PathBuf>,
    pub before: usize,
    pub after: usize,
    pub symbols: bool,
    pub offset: u64,
    pub max: u64,
    pub max_count: Option<u64>,
    pub max_bytes: u64,
    pub max_total_bytes: u64,
    pub walk_budget: u64,
    pub max_output_bytes: u64,
    pub timeout_ms: u64,
}

impl SearchRequest {
    pub fn has_context(&self) -> bool {
        self.mode == Mode::Matches && self.before + self.after > 0
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InventoryRequest {
    #[serde(flatten)]
    pub place: Place,
    pub paths: Vec<String>,
    pub contents: bool,
    pub lines: Option<(usize, usize)>,
    pub encoding: Option<String>,
    pub max_bytes: u64,
    pub max_content_bytes: usize,
    pub max_entries: usize,
    pub max_total_bytes: usize,
    pub max_total_entries: usize,
    pub timeout_ms: u64,
}
