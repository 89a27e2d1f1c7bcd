//! A regex over bytes that is compiled on its first use, so that a language costs nothing until it is met.

use std::ops::Deref;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

/// What `§` stands for: a word that the caller has put between two zero bytes.
const MARKED_WORD: &str = r"(?:\x00[^\x00]*\x00)";

/// White space and `#` comments in it are ignored, and `^` and `$` match at each line.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let mut builder = RegexBuilder::new(&self.source.replace('§', MARKED_WORD));
            builder.unicode(false).ignore_whitespace(true).multi_line(true).crlf(true);
            builder.build().expect("the pattern is a valid regex")
        })
    }
}
