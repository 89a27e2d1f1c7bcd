//! What the crate reports. Lines count from 1 and include both ends.

use std::ops::Range;

use crate::role::Role;

/// The definition around a row.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Symbol {
    pub kind: &'static str,
    /// The names of the definitions around it and its own, joined by dots.
    pub name: String,
    pub start_line: u64,
    pub end_line: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub kind: &'static str,
    pub name: String,
    pub start_line: u64,
    pub end_line: u64,
    /// The first line of its doc comment, else `start_line`.
    pub doc_line: u64,
    /// How many definitions lie around it.
    pub depth: usize,
    pub signature: String,
    /// It promises a body or a value that is elsewhere.
    pub is_declaration: bool,
    /// The variable or test case around it, which is no part of its name.
    pub holder: Option<String>,
    /// From the start of its doc comment.
    pub range: Range<usize>,
    /// Of the last segment of its name.
    pub name_range: Range<usize>,
}

#[derive(Default)]
pub struct Outline {
    /// In source order, the outer before the inner.
    pub definitions: Vec<Definition>,
    /// Text that could not be read may hold more of what was asked for.
    pub unread: bool,
}

pub struct Use {
    pub role: Role,
    /// Unlike the symbol of a search's row, this may be a test case or a variable.
    pub symbol: Option<Symbol>,
    /// It lies in a test case, or in Rust's `mod tests`.
    pub is_in_test: bool,
}
