//! Tells from a file's name, or from its `#!` line, where it holds code and in which language.

use std::ops::Range;

use crate::language::{self, Language};
use crate::pattern::Pattern;

static INTERPRETER: Pattern =
    Pattern::new(r"\A\#!.*?\b(?:((?:ba|da|k|z)?sh)|(python)[\d.]*|(ruby)|(node)|(php))\b");
/// The extension that goes with each of its groups.
const INTERPRETED: [&[u8]; 5] = [b"sh", b"py", b"rb", b"js", b"php"];
static SCRIPT_BLOCK: Pattern =
    Pattern::new(r#"(?s)<!--.*?--> | <script\b((?:"[^"]*"|'[^']*'|[^>"'])*)>(.*?)</script"#);
static SCRIPT_LANGUAGE: Pattern = Pattern::new(r#"\blang\s*=\s*["']?(tsx?)\b"#);

#[derive(Clone, Copy)]
pub enum Format {
    Code(&'static Language),
    /// Of Vue or Svelte.
    Component,
    Markdown,
}

impl Format {
    pub fn of(file_name: &[u8], text: &[u8]) -> Option<Self> {
        let extension = memchr::memrchr(b'.', file_name).map(|dot| &file_name[dot + 1..]);
        match extension {
            Some(b"vue" | b"svelte") => Some(Self::Component),
            Some(b"md" | b"mdx" | b"markdown") => Some(Self::Markdown),
            Some(extension) => language::of_name(extension).map(Self::Code),
            None if file_name.ends_with(b"file") => language::of_name(file_name).map(Self::Code),
            None => {
                let group =
                    INTERPRETER.captures(text)?.iter().skip(1).position(|group| group.is_some())?;
                language::of_name(INTERPRETED[group]).map(Self::Code)
            }
        }
    }

    /// The language that tells what its names, comments and imports look like.
    pub fn language(self) -> Option<&'static Language> {
        match self {
            Self::Code(language) => Some(language),
            Self::Component => language::of_name(b"ts"),
            Self::Markdown => None,
        }
    }

    /// Its stretches of code, in order.
    pub fn code(self, text: &[u8]) -> Vec<(&'static Language, Range<usize>)> {
        match self {
            Self::Code(language) => vec![(language, 0..text.len())],
            Self::Component => SCRIPT_BLOCK
                .captures_iter(text)
                .filter_map(|block| {
                    let named =
                        SCRIPT_LANGUAGE.captures(block.get(1)?.as_bytes()).and_then(|it| it.get(1));
                    Some((
                        language::of_name(named.map_or(b"js", |it| it.as_bytes()))?,
                        block.get(2)?.range(),
                    ))
                })
                .collect(),
            Self::Markdown => Vec::new(),
        }
    }
}
