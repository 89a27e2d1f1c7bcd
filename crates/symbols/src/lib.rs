//! Finds the definition around a place in a source file.
//!
//! Parsing whole files is too slow for a search, so the work goes inward one level at a time. A lexical
//! pass cuts the text into `items`. The item that holds a row loses its bodies and becomes a `skeleton`,
//! which tree-sitter parses into an `outline`. That names the definition and says what kind of text the
//! body around the row holds, and `resolve` starts again inside it.

mod items;
mod language;
mod lexer;
mod lines;
mod outline;
mod parse;
mod resolve;
mod skeleton;

use language::Language;

/// A lexical pass cannot be stopped midway, so this bounds how late `stop` is heard.
const MAX_FILE_BYTES: usize = 64 << 20;

/// A definition. Its lines count from 1 and include both ends.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Symbol {
    pub kind: &'static str,
    /// The names of the definitions around it and its own, joined by dots.
    pub name: String,
    pub start_line: u64,
    pub end_line: u64,
}

/// Whether files of this name can have symbols.
pub fn supports(file_name: &[u8]) -> bool {
    Language::of(file_name).is_some()
}

/// The innermost definition around each offset, or `None` for the whole when `stop` said to give up.
///
/// `text` is the whole file, decoded and without a BOM; it need not be valid UTF-8. `offsets` ascend.
/// The answer for one offset does not depend on the others.
pub fn enclosing(
    file_name: &[u8],
    text: &[u8],
    offsets: &[usize],
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Option<Symbol>>> {
    match Language::of(file_name) {
        Some(language) if text.len() <= MAX_FILE_BYTES => {
            resolve::symbols(language, text, offsets, stop)
        }
        _ => Some(vec![None; offsets.len()]),
    }
}
