//! The form in which a language states its rules.

use tree_sitter::Node;

use super::nodes::Defined;
use crate::found::Found;
use crate::items::Syntax;
use crate::pattern::Pattern;

type Define = for<'t> fn(Node<'t>, &[u8]) -> Defined<'t>;
type Declare = fn(Node, &[u8]) -> Vec<Found>;
type BodyScope = fn(Node, &[u8]) -> Option<&'static Scope>;
type ReadHead = fn(&[u8]) -> Option<Head>;
type ReadValues = fn(&[u8]) -> Vec<Found>;

pub struct Language {
    pub grammar: fn() -> tree_sitter::Language,
    /// The function, type or the like that a node defines, given the text that was parsed.
    pub define: Define,
    /// The constants, variables, fields, enum members and test cases that a node defines.
    pub declare: Declare,
    /// Matches every line on which the word `§` is defined, and as few others as it can.
    /// Where the word opens its line, the line above comes first.
    pub like_definition: &'static Pattern,
    pub unlike_definition: Option<&'static Pattern>,
    /// Matches each import from its start.
    pub imports: &'static Pattern,
    pub line_comment: &'static str,
    /// What a name may hold besides letters, digits and `_`.
    pub name_bytes: &'static [u8],
    /// The kind of attribute that the grammar puts before the node that it belongs to, rather than in it.
    pub sibling_attribute: Option<&'static str>,
    /// Without it, a file is parsed whole.
    pub lexical: Option<Lexical>,
}

impl Language {
    pub const fn new(
        grammar: fn() -> tree_sitter::Language,
        define: Define,
        declare: Declare,
        like_definition: &'static Pattern,
        imports: &'static Pattern,
    ) -> Self {
        Self {
            grammar,
            define,
            declare,
            like_definition,
            unlike_definition: None,
            imports,
            line_comment: "//",
            name_bytes: b"",
            sibling_attribute: None,
            lexical: None,
        }
    }
}

/// How a file is cut into items, so that only their heads need to be parsed.
pub struct Lexical {
    pub syntax: Syntax,
    pub file: &'static Scope,
    /// What the body with which a node ends holds, if it can hold definitions.
    pub body_scope: BodyScope,
    /// Reads a skeleton without the grammar.
    pub read_head: Option<ReadHead>,
}

impl Lexical {
    pub const fn new(syntax: Syntax, file: &'static Scope, body_scope: BodyScope) -> Self {
        Self { syntax, file, body_scope, read_head: None }
    }
}

/// An item as read without the grammar.
#[derive(Default)]
pub struct Head {
    pub definition: Option<Found>,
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
    /// The skeletons to parse for `define`. The bodies of one that is not parsed have this scope too.
    pub labels: Gate,
    /// The skeletons to parse for `declare`.
    pub values: Gate,
    /// Finds the values of a skeleton without the grammar.
    pub read_values: Option<ReadValues>,
    /// Text that does not match holds no definition, in its bodies either.
    pub clue: Option<&'static Pattern>,
    pub reads_macro_input: bool,
    /// The scope of every item but the first.
    pub after_first: Option<&'static Scope>,
}

impl Scope {
    pub const PLAIN: Self = Self {
        wrappers: &[("", "")],
        commas: false,
        labels: Gate::Always,
        values: Gate::Always,
        read_values: None,
        clue: None,
        reads_macro_input: false,
        after_first: None,
    };

    /// A list of fields, members or the like, none of which labels a row.
    pub const fn of_values(wrappers: &'static [(&'static str, &'static str)]) -> Self {
        Self { wrappers, labels: Gate::Never, ..Self::PLAIN }
    }

    pub fn holds_only_values(&self) -> bool {
        matches!(self.labels, Gate::Never)
    }

    pub fn may_hold_definitions(&self, text: &[u8]) -> bool {
        self.clue.is_none_or(|clue| clue.is_match(text))
    }
}

pub enum Gate {
    Never,
    If(&'static Pattern),
    Always,
}

impl Gate {
    pub fn admits(&self, skeleton: &[u8]) -> bool {
        match self {
            Self::Never => false,
            Self::If(pattern) => pattern.is_match(skeleton),
            Self::Always => true,
        }
    }
}
