//! A name as someone asks for it, bare or qualified, and the places where a text holds it as a whole word.

use std::ops::Range;

use memchr::memmem::Finder;

use crate::format::Format;

/// What parts a qualified name in one language or another.
const SEPARATORS: [&str; 5] = ["::", "->", ".", "#", "\\"];

pub struct Name {
    qualifiers: Vec<String>,
    bare: String,
    finder: Finder<'static>,
}

/// How well the qualifiers of a name agree with a definition, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// They name folders, the file or definitions further out, in order: `bufio.NewReader`.
    Loose,
    Exact,
}

impl Name {
    pub fn new(asked: &str) -> Self {
        let asked = asked.trim();
        let asked = asked
            .strip_suffix("()")
            .filter(|it| !it.ends_with("operator") && !it.contains(' '))
            .unwrap_or(asked);
        let asked = asked
            .strip_prefix('[')
            .and_then(|it| it.strip_suffix(']'))
            .filter(|it| !it.is_empty())
            .unwrap_or(asked);
        let bare = last_segment(asked);
        let qualifiers = segments(&asked[..asked.len() - bare.len()]).map(str::to_owned).collect();
        Self { qualifiers, bare: bare.to_owned(), finder: Finder::new(bare).into_owned() }
    }

    /// Without its qualifiers. Every definition and use of the name holds this text.
    pub fn bare(&self) -> &str {
        &self.bare
    }

    /// Where a file holds the bare name as a whole word.
    pub fn words(&self, file_name: &[u8], text: &[u8]) -> Vec<Range<usize>> {
        let extra = Format::of(file_name, text)
            .and_then(Format::language)
            .map_or(&[][..], |it| it.name_bytes);
        let is_in_name = |byte: &u8| {
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..) || extra.contains(byte)
        };
        let joins = |pair: Option<&[u8]>| pair.is_some_and(|pair| pair.iter().all(is_in_name));
        let ranges = self.finder.find_iter(text).map(|start| start..start + self.bare.len());
        let is_cut = |at: usize| {
            at > 0
                && joins(text.get(at - 1..=at))
                && (text[at - 1..=at].is_ascii() || !is_wide_boundary(text, at))
        };
        ranges.filter(|word| !word.is_empty() && !is_cut(word.start) && !is_cut(word.end)).collect()
    }

    /// `around` is what stands outside the definition's own name: its path, and values that hold it.
    pub fn fit<'a>(&self, full_name: &'a str, around: impl Iterator<Item = &'a str>) -> Fit {
        let own: Vec<_> =
            segments(&full_name[..full_name.len() - last_segment(full_name).len()]).collect();
        if own.iter().rev().take(self.qualifiers.len()).eq(self.qualifiers.iter().rev()) {
            return Fit::Exact;
        }
        let mut outer = around
            .flat_map(|part| part.split(['/', '.', '(', ',', ' ']))
            .chain(full_name.split(['.', '(', ',']));
        let is_found = |qualifier: &String| {
            matches!(qualifier.as_str(), "crate" | "self" | "this" | "super")
                || outer.any(|it| it == qualifier)
        };
        if self.qualifiers.iter().all(is_found) { Fit::Loose } else { Fit::None }
    }
}

/// Whether a character beside `at` is neither ASCII nor a letter with a case, such as a curly quote.
fn is_wide_boundary(text: &[u8], at: usize) -> bool {
    let (before, after) =
        (text[at.saturating_sub(4)..at].to_vec(), text[at..text.len().min(at + 4)].to_vec());
    let beside = [
        String::from_utf8_lossy(&before).chars().next_back(),
        String::from_utf8_lossy(&after).chars().next(),
    ];
    // Scripts that are written without spaces put a name right beside their words.
    beside
        .into_iter()
        .flatten()
        .any(|it| !it.is_ascii() && !it.is_lowercase() && !it.is_uppercase())
}

/// `open`, for `db::Store.open`. A phrase, such as the name of a test case, is one segment.
pub fn last_segment(name: &str) -> &str {
    let is_phrase = name.contains(' ') && !name.contains("operator ");
    let ends =
        SEPARATORS.iter().filter_map(|separator| Some(name.rfind(separator)? + separator.len()));
    ends.filter(|&end| !is_phrase && end < name.len()).max().map_or(name, |end| &name[end..])
}

/// Of `(*Store).` too, as Go writes a receiver.
fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split([':', '.', '#', '\\', '>', '-', '(', ')', '*', '['])
        .filter(|segment| !segment.is_empty())
}
