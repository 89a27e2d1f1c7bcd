//! Definitions as they leave the engine, and the page of them that fits the bounds.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use memchr::{memchr, memrchr};
use repo_search_symbols::{Definition, Origin};
use serde::Serialize;

use super::unparsed::Unparsed;
use crate::base::bound::Bound;
use crate::base::lines::count_line_breaks;
use crate::base::request::SearchRequest;
use crate::report::escaped_length;

/// The most that output adds to the strings of a record, and to each line of its text.
const RECORD_FRAMING: usize = 190;
const ENTRY_FRAMING: usize = 100;
const LINE_FRAMING: usize = 3;
/// A definition's text takes in the rest of its first and last lines, unless they are as long as minified ones.
const MAX_MARGIN: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OutlineEntry"))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    kind: &'static str,
    /// Qualified, such as `Store.open`.
    pub name: String,
    start_line: u64,
    end_line: u64,
    /// Its head on one line, without attributes or the body.
    signature: String,
    /// How many definitions lie around it.
    depth: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FoundDefinition", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// Relative to the root, with `/`.
    pub file: String,
    #[serde(flatten)]
    pub entry: Entry,
    /// What kind of file it is in, judged by the path and by a generator's notice.
    #[cfg_attr(test, ts(type = r#""source" | "example" | "test" | "generated" | "vendored""#))]
    origin: Origin,
    /// Its lines with their doc comment, joined with LF. Absent in an outline, and where it is too long.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The number of the first line of `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    text_line: Option<u64>,
    /// In place of a `text` that is too long: the definitions inside, the deepest left out first to fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<Vec<Entry>>,
    /// How many were left out of `outline`.
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<usize>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DefinitionsSummary {
    pub definitions: Vec<Record>,
    /// How many were found, on this page or not. An outline stops counting where it is cut.
    pub total: u64,
    /// Qualified names, for a name that has no definition.
    pub nearest: Vec<String>,
    pub unparsed: Unparsed,
}

impl Entry {
    fn of(definition: &Definition) -> Entry {
        let Definition { kind, start_line, end_line, depth, .. } = *definition;
        Entry {
            kind,
            name: definition.name.clone(),
            start_line,
            end_line,
            signature: definition.signature.clone(),
            depth,
        }
    }

    fn string_bytes(&self) -> usize {
        escaped_length(self.name.as_bytes()) + escaped_length(self.signature.as_bytes())
    }
}

impl Record {
    /// `file` is for the commit to fill in.
    pub fn of(definition: &Definition, origin: Origin) -> Record {
        let entry = Entry::of(definition);
        Record {
            file: String::new(),
            entry,
            origin,
            text: None,
            text_line: None,
            outline: None,
            omitted: None,
        }
    }

    /// Adds its text, if that takes no more than `room` bytes of output.
    pub fn add_text(&mut self, definition: &Definition, text: &[u8], room: usize) -> bool {
        let range = with_margins(definition.range.clone(), text);
        if range.len() > room {
            return false;
        }
        // The bytes are copied before they are checked, since a mapped file can change at any time.
        let copy = text[range].to_vec();
        let lines = String::from_utf8_lossy(&copy).replace("\r\n", "\n");
        let lines = lines.trim_end_matches(['\r', '\n']);
        if text_bytes(lines) + self.output_bytes() <= room {
            (self.text, self.text_line) = (Some(lines.into()), Some(definition.doc_line));
        }
        self.text.is_some()
    }

    /// Adds as much of its outline as takes no more than `room` bytes of output. `all` is that of its file.
    pub fn add_outline(&mut self, definition: &Definition, all: &[Definition], room: usize) {
        let is_inside = |it: &&Definition| {
            it.depth > definition.depth && definition.range.contains(&it.name_range.start)
        };
        let mut inside = Vec::from_iter(all.iter().filter(is_inside).map(Entry::of).enumerate());
        let (count, mut used) = (inside.len(), self.output_bytes());
        inside.sort_by_key(|(_, entry)| entry.depth);
        inside.retain(|(_, entry)| {
            used += ENTRY_FRAMING + entry.string_bytes();
            used <= room
        });
        inside.sort_by_key(|(order, _)| *order);
        self.omitted = Some(count - inside.len());
        self.outline = Some(inside.into_iter().map(|(_, entry)| entry).collect());
    }

    pub fn output_bytes(&self) -> usize {
        let outline = self.outline.iter().flatten().map(|it| ENTRY_FRAMING + it.string_bytes());
        RECORD_FRAMING
            + escaped_length(self.file.as_bytes())
            + self.entry.string_bytes()
            + self.text.as_deref().map_or(0, text_bytes)
            + outline.sum::<usize>()
    }
}

fn text_bytes(text: &str) -> usize {
    // Text output numbers each line, for which the six bytes that a line feed counts as are not quite enough.
    escaped_length(text.as_bytes())
        + (count_line_breaks(text.as_bytes()) as usize + 1) * LINE_FRAMING
}

fn with_margins(Range { start, end }: Range<usize>, text: &[u8]) -> Range<usize> {
    let (from, to) = (start.saturating_sub(MAX_MARGIN), text.len().min(end + MAX_MARGIN));
    let line_start =
        memrchr(b'\n', &text[from..start]).map(|at| from + at + 1).or((from == 0).then_some(0));
    let line_end = memchr(b'\n', &text[end - 1..to])
        .map(|at| end - 1 + at)
        .or((to == text.len()).then_some(to));
    line_start.unwrap_or(start)..line_end.unwrap_or(end)
}

/// The records after the offset, and up to the bounds.
pub struct RecordPage<'a> {
    request: &'a SearchRequest,
    passed: u64,
    output_bytes: u64,
    pub records: Vec<Record>,
}

impl<'a> RecordPage<'a> {
    pub fn new(request: &'a SearchRequest) -> Self {
        RecordPage { request, passed: 0, output_bytes: 0, records: Vec::new() }
    }

    /// Breaks with the bound that kept it out.
    pub fn add(&mut self, record: Record) -> ControlFlow<Bound> {
        if self.passed < self.request.offset {
            self.passed += 1;
            return Continue(());
        }
        self.output_bytes += record.output_bytes() as u64;
        if self.records.len() as u64 >= self.request.max {
            return Break(Bound::MaxResults);
        }
        if self.output_bytes > self.request.max_output_bytes {
            return Break(Bound::MaxOutputBytes);
        }
        self.records.push(record);
        Continue(())
    }
}
