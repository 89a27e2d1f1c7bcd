use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use super::definition::named;
use super::{Defined, Language, Scope, filter};
use crate::items::Syntax;

pub static PYTHON: Language = Language {
    grammar: || tree_sitter_python::LANGUAGE.into(),
    syntax: Syntax::Indents,
    file: &SUITE,
    define,
    body_scope: |_| Some(&SUITE),
    sibling_attributes: None,
    read_head: None,
};

static SUITE: Scope = Scope { filter: Some(&OPENS_DEFINITION), ..Scope::PLAIN };
static OPENS_DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| filter(r"^(@|(async\s+)?def\s|class\s)"));

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    match node.kind() {
        "decorated_definition" => define(node.child_by_field_name("definition")?, source),
        "function_definition" => named("function", node, source),
        "class_definition" => named("class", node, source),
        _ => None,
    }
}
