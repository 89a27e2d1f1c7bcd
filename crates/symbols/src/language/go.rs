use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use super::definition::{last_named_child, named, text};
use super::{Defined, Definition, Language, Scope, filter};
use crate::items::Syntax;
use crate::lexer::Dialect;

pub static GO: Language = Language {
    grammar: || tree_sitter_go::LANGUAGE.into(),
    syntax: Syntax::Braces(Dialect::Go),
    file: &FILE,
    define,
    body_scope: |kind| (kind == "block").then_some(&BLOCK),
    sibling_attributes: None,
    read_head: None,
};

static FILE: Scope = Scope { filter: Some(&OPENS_FUNCTION_OR_TYPE), ..Scope::PLAIN };
static BLOCK: Scope = Scope { filter: Some(&OPENS_TYPE), ..Scope::PLAIN };
static OPENS_FUNCTION_OR_TYPE: LazyLock<Regex> = LazyLock::new(|| filter(r"^(func|type)[\s(]"));
static OPENS_TYPE: LazyLock<Regex> = LazyLock::new(|| filter(r"^type[\s(]"));

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    match node.kind() {
        "function_declaration" => named("function", node, source),
        "method_declaration" => {
            let receiver = text(receiver_type(node)?, source);
            let name = format!("{receiver}.{}", text(node.child_by_field_name("name")?, source));
            Some((Definition { kind: "method", name }, node))
        }
        "type_declaration" if node.child(1)?.kind() != "(" => {
            define(last_named_child(node)?, source)
        }
        "type_spec" | "type_alias" => {
            let kind = match node.child_by_field_name("type")?.kind() {
                "struct_type" => "struct",
                "interface_type" => "interface",
                _ => "type",
            };
            named(kind, node, source)
        }
        _ => None,
    }
}

/// `Store`, for `(s *Store[T])`.
fn receiver_type(method: Node) -> Option<Node> {
    let mut node = method.child_by_field_name("receiver")?;
    while node.kind() != "type_identifier" {
        node = node.child_by_field_name("type").or_else(|| last_named_child(node))?;
    }
    Some(node)
}
