//! Puts definitions in source order, finds which lies in which, and gives each its full name and final kind.
//!
//! A definition that labels rows is named only after others that do, so its name is the same whether or not values
//! were looked for. It knows nothing of languages.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use crate::found::Found;
use crate::name::{last_segment, unbracketed};

const MAX_NAME_BYTES: usize = 512;

pub struct Nested {
    /// Under its full name. Its `name_range` is that of the last segment.
    pub found: Found,
    pub parent: Option<usize>,
    pub depth: usize,
}

pub struct Nesting {
    /// In source order, the outer before the inner.
    pub definitions: Vec<Nested>,
    /// Ascending and apart.
    doubtful: Vec<Range<usize>>,
}

impl Nesting {
    pub fn new(mut found: Vec<Found>, mut doubtful: Vec<Range<usize>>, text: &[u8]) -> Self {
        // `const open = () => {}` is found as a function and as a constant.
        let labelled: HashSet<_> =
            found.iter().filter(|it| it.labels).map(|it| it.name_range.start).collect();
        found.retain(|it| {
            !it.name.is_empty() && (it.labels || !labelled.contains(&it.name_range.start))
        });
        // Of those that share a range, the last is the parent of what lies inside.
        found.sort_by_key(|it| (it.range.start, Reverse(it.range.end), it.labels));
        let mut definitions: Vec<Nested> = Vec::with_capacity(found.len());
        for mut found in found {
            let is_around =
                |outer: &Range<usize>| found.range.end <= outer.end && *outer != found.range;
            let parent = ancestry(&definitions, definitions.len().checked_sub(1))
                .find(|&at| is_around(&definitions[at].found.range));
            narrow_name_range(&mut found, text);
            let namer = ancestry(&definitions, parent)
                .map(|at| &definitions[at].found)
                .find(|outer| names(outer, &found));
            if let Some(outer) = namer {
                found.kind = member_kind(found.kind, outer.kind);
                found.name = format!("{}.{}", outer.name, found.name);
            }
            if found.name.len() > MAX_NAME_BYTES && !matches!(found.kind, "test" | "heading") {
                doubtful.push(found.range);
                continue;
            }
            let depth = parent.map_or(0, |at| definitions[at].depth + 1);
            definitions.push(Nested { found, parent, depth });
        }
        doubtful.sort_by_key(|range| range.start);
        doubtful.dedup_by(|next, kept| {
            let overlaps = next.start <= kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        Self { definitions, doubtful }
    }

    /// The definitions around an offset, from the innermost out.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = &Found> {
        let last =
            self.definitions.partition_point(|it| it.found.range.start <= offset).checked_sub(1);
        ancestry(&self.definitions, last)
            .map(|at| &self.definitions[at].found)
            .filter(move |it| offset < it.range.end)
    }

    pub fn is_doubtful(&self, offset: usize) -> bool {
        let after = self.doubtful.partition_point(|range| range.end <= offset);
        self.doubtful.get(after).is_some_and(|range| range.start <= offset)
    }

    pub fn has_doubts(&self) -> bool {
        !self.doubtful.is_empty()
    }
}

/// A definition and those around it.
pub fn ancestry(definitions: &[Nested], first: Option<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(first, |&at| definitions[at].parent)
}

/// Whether the name of `inner` starts with that of `outer`.
fn names(outer: &Found, inner: &Found) -> bool {
    let stands_alone = |it: &Found| !it.labels && matches!(it.kind, "test" | "heading" | "macro");
    // A parameter of a constructor may be a field of its class.
    let is_parameter = inner.kind == "field" && matches!(outer.kind, "function" | "method");
    !is_parameter && !stands_alone(outer) && !stands_alone(inner) && (outer.labels || !inner.labels)
}

fn member_kind(kind: &'static str, outer: &str) -> &'static str {
    match (kind, outer) {
        (_, "function" | "method" | "property" | "module" | "namespace") => kind,
        ("function", _) => "method",
        ("variable", _) => "field",
        _ => kind,
    }
}

/// From `db::Store<T>::open` to `open`.
fn narrow_name_range(found: &mut Found, text: &[u8]) {
    let segment = unbracketed(last_segment(&found.name)).trim_start_matches('#');
    if let Some(at) = memchr::memmem::rfind(&text[found.name_range.clone()], segment.as_bytes())
        .filter(|_| !segment.is_empty())
    {
        let start = found.name_range.start + at;
        found.name_range = start..start + segment.len();
    }
}
