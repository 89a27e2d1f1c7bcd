use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use super::definition::named;
use super::{Defined, Language, Scope, filter};
use crate::items::Syntax;
use crate::lexer::Dialect;

pub static JAVA: Language = Language {
    grammar: || tree_sitter_java::LANGUAGE.into(),
    syntax: Syntax::Braces(Dialect::Java),
    file: &Scope::PLAIN,
    define,
    body_scope,
    sibling_attributes: None,
    read_head: None,
};

static MEMBERS: Scope =
    Scope { wrappers: &[("class A{", "}"), ("@interface A{", "}")], ..Scope::PLAIN };
static CONSTANTS: Scope =
    Scope { wrappers: &[("enum A{", "}")], after_first: Some(&MEMBERS), ..Scope::PLAIN };
static CODE: Scope = Scope {
    wrappers: &[
        ("class A{A(){", "}}"),
        ("switch(0){case 0:", "}"),
        ("switch(0){", "}"),
        ("A[] a={", "};"),
    ],
    filter: Some(&HOLDS_CLASS),
    ..Scope::PLAIN
};
static HOLDS_CLASS: LazyLock<Regex> =
    LazyLock::new(|| filter(r"(?s)\b(new|class|interface|enum|record)\s.*\{"));

fn body_scope(kind: &str) -> Option<&'static Scope> {
    match kind {
        "class_body" | "interface_body" | "annotation_type_body" => Some(&MEMBERS),
        "enum_body" => Some(&CONSTANTS),
        "block" | "constructor_body" | "switch_block" | "array_initializer" => Some(&CODE),
        _ => None,
    }
}

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let kind = match node.kind() {
        "class_declaration" | "record_declaration" => "class",
        "interface_declaration" | "annotation_type_declaration" => "interface",
        "enum_declaration" => "enum",
        "method_declaration"
        | "constructor_declaration"
        | "compact_constructor_declaration"
        | "annotation_type_element_declaration" => "method",
        _ => return None,
    };
    named(kind, node, source)
}
