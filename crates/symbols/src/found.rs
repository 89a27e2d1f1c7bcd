//! A definition as the rules of a language first see it: under its own name, with nothing known of what is around it.

use std::ops::Range;

#[derive(Clone)]
pub struct Found {
    pub kind: &'static str,
    pub name: String,
    pub name_range: Range<usize>,
    /// Empty until it is known. Rules leave it so, unless it differs from that of their node or item.
    pub range: Range<usize>,
    /// It is a function, a type or the like, which labels the rows inside it. The others are called values.
    pub labels: bool,
    /// It promises a body or a value that is elsewhere.
    pub is_declaration: bool,
}

impl Found {
    pub fn new(kind: &'static str, name_range: Range<usize>, source: &[u8]) -> Self {
        let name = one_line(&source[name_range.clone()]);
        Self { kind, name, name_range, range: 0..0, labels: false, is_declaration: false }
    }

    pub fn called(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Gives it this range, unless it has one.
    pub fn spanning(self, range: Range<usize>) -> Self {
        if self.range.is_empty() { Self { range, ..self } } else { self }
    }
}

/// The bytes as text, with each run of white space as one space.
pub fn one_line(bytes: &[u8]) -> String {
    // The bytes may be a mapping of a file that is being written, so only a copy of them can be validated.
    let copy = bytes.to_vec();
    String::from_utf8_lossy(&copy).split_whitespace().collect::<Vec<_>>().join(" ")
}
