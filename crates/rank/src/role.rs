//! What a file is for, by the conventions of its path. Questions are mostly about the source itself.

use repo_search_symbols::Origin;

use crate::words::stem_of;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Role {
    Source,
    Test,
    /// Examples, and generated or vendored code.
    Aside,
    /// Prose, data and configuration.
    Text,
}

impl Role {
    pub fn of(path: &[u8], text: &[u8]) -> Role {
        let stem = stem_of(path);
        let extension = path.get(stem.end + 1..).unwrap_or_default();
        let is_text =
            TEXT_EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it.as_bytes()))
                || TEXT_NAMES.iter().any(|it| path[stem.clone()] == *it.as_bytes());
        match Origin::of(path, text) {
            _ if is_text => Role::Text,
            Origin::Source if path.ends_with(b".d.ts") => Role::Aside,
            Origin::Source => Role::Source,
            Origin::Test => Role::Test,
            Origin::Example | Origin::Generated | Origin::Vendored => Role::Aside,
        }
    }

    /// The roles that a question names, as in "tests of the parser".
    pub fn asked_for_in(question: &str) -> Vec<Role> {
        let role_named = |word: &str| match word.to_lowercase().trim_end_matches('s') {
            "test" | "spec" | "fixture" => Some(Role::Test),
            "example" | "sample" | "demo" | "benchmark" => Some(Role::Aside),
            "doc" | "documentation" | "readme" | "changelog" | "guide" | "tutorial" => {
                Some(Role::Text)
            }
            _ => None,
        };
        question.split(|letter: char| !letter.is_alphanumeric()).filter_map(role_named).collect()
    }
}

const TEXT_NAMES: &[&str] = &[
    "README",
    "CHANGES",
    "CHANGELOG",
    "NEWS",
    "HISTORY",
    "LICENSE",
    "COPYING",
    "AUTHORS",
    "CREDITS",
    "MAINTAINERS",
];

const TEXT_EXTENSIONS: &[&str] = &[
    "md", "mdx", "rst", "txt", "adoc", "tex", "html", "json", "jsonl", "yaml", "yml", "toml",
    "xml", "csv", "tsv", "lock", "sum", "map", "svg", "po", "pot", "ipynb", "log", "snap", "cfg",
    "ini", "patch", "diff", "eps",
];
