//! What differs between languages: how they are lexed, which nodes define a name, and what bodies hold.

mod c;
mod c_heads;
mod c_parts;
mod definition;
mod go;
mod java;
mod python;
mod rust;
mod script;

use std::sync::LazyLock;

pub use definition::Definition;
use regex::bytes::{Regex, RegexBuilder};
use tree_sitter::Node;

use crate::items::Syntax;

/// A definition, and the node that is its heart: the function itself, say, rather than its `export`.
type Defined<'t> = Option<(Definition, Node<'t>)>;
type HeadReader = fn(&[u8]) -> Option<Head>;

pub struct Language {
    pub grammar: fn() -> tree_sitter::Language,
    pub syntax: Syntax,
    pub file: &'static Scope,
    /// What a node defines, given the text that was parsed.
    pub define: for<'t> fn(Node<'t>, &[u8]) -> Defined<'t>,
    /// What the braces of a node of this kind hold, if they can hold definitions.
    pub body_scope: fn(&str) -> Option<&'static Scope>,
    pub sibling_attributes: Option<SiblingAttributes>,
    /// Reads a skeleton without the grammar.
    pub read_head: Option<HeadReader>,
}

/// Attributes that the grammar puts before the node that they belong to, rather than in it.
pub struct SiblingAttributes {
    pub kind: &'static str,
    pub can_own: fn(&str) -> bool,
}

/// An item as read without the grammar.
#[derive(Default)]
pub struct Head {
    pub definition: Option<Definition>,
    pub body: Option<&'static Scope>,
    /// The grammar may accept it as something else. Otherwise a clean parse comes first.
    pub misleads_grammar: bool,
}

/// A kind of place where items stand, such as a file or the body of a class.
pub struct Scope {
    /// Text to put before and after an item so that it makes a whole file, tried in order.
    pub wrappers: &'static [(&'static str, &'static str)],
    /// Commas divide the items.
    pub commas: bool,
    /// A skeleton that does not match defines nothing. It is not parsed, and its bodies have this scope too.
    filter: Option<&'static LazyLock<Regex>>,
    /// An item that does not parse still defines nothing if its text, bodies included, does not match.
    unparsed_filter: Option<&'static LazyLock<Regex>>,
    /// The scope of every item but the first.
    pub after_first: Option<&'static Scope>,
}

impl Scope {
    const PLAIN: Self = Self {
        wrappers: &[("", "")],
        commas: false,
        filter: None,
        unparsed_filter: None,
        after_first: None,
    };

    pub fn may_define(&self, skeleton: &[u8]) -> bool {
        self.filter.is_none_or(|filter| filter.is_match(skeleton))
    }

    pub fn may_define_unparsed(&self, item: &[u8]) -> bool {
        self.unparsed_filter.is_none_or(|filter| filter.is_match(item))
    }
}

fn filter(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).unicode(false).build().expect("the filter is a valid regex")
}

impl Language {
    pub fn of(file_name: &[u8]) -> Option<&'static Self> {
        Some(match &file_name[memchr::memrchr(b'.', file_name)? + 1..] {
            b"ts" | b"mts" | b"cts" => &script::TYPESCRIPT,
            b"tsx" => &script::TSX,
            b"js" | b"mjs" | b"cjs" | b"jsx" => &script::JAVASCRIPT,
            b"py" | b"pyi" | b"pyw" => &python::PYTHON,
            b"rs" => &rust::RUST,
            b"go" => &go::GO,
            b"java" => &java::JAVA,
            b"c" => &c::C,
            b"h" | b"cc" | b"cpp" | b"cxx" | b"c++" | b"hh" | b"hpp" | b"hxx" | b"h++" | b"inl"
            | b"ipp" | b"tcc" => &c::CPP,
            _ => return None,
        })
    }
}
