use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use super::definition::{named, text};
use super::{Defined, Definition, Language, Scope, SiblingAttributes, filter};
use crate::items::Syntax;
use crate::lexer::Dialect;

pub static RUST: Language = Language {
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    syntax: Syntax::Braces(Dialect::Rust),
    file: &ITEMS,
    define,
    body_scope: |kind| matches!(kind, "block" | "declaration_list").then_some(&ITEMS),
    sibling_attributes: Some(SiblingAttributes {
        kind: "attribute_item",
        can_own: |kind| {
            kind.ends_with("_item") || matches!(kind, "associated_type" | "macro_definition")
        },
    }),
    read_head: None,
};

/// The second wrapper is for an item that runs on into the last expression of a block.
static ITEMS: Scope = Scope {
    wrappers: &[("", ""), ("fn a(){", "}")],
    filter: Some(&OPENS_DEFINITION),
    ..Scope::PLAIN
};
static OPENS_DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    filter(
        r#"(?x)^( \s | //.* | /\*(?s:.*?)\*/ | \#!?\[(?s:.*?)\]
                | pub(\s*\([^)]*\))? | const | async | unsafe | default | extern | "[\w-]+" )*
           ( (fn|struct|enum|union|trait|mod|type)\s+[\w\x80-\xff] | impl[\s<] | macro_rules! )"#,
    )
});

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let kind = match node.kind() {
        "function_item" | "function_signature_item" => "function",
        "struct_item" => "struct",
        "enum_item" => "enum",
        "union_item" => "union",
        "trait_item" => "trait",
        "type_item" | "associated_type" => "type",
        "macro_definition" => "macro",
        "mod_item" if node.child_by_field_name("body").is_some() => "module",
        "impl_item" => {
            let name = text(bare_type(node.child_by_field_name("type")?), source);
            return Some((Definition { kind: "impl", name }, node));
        }
        _ => return None,
    };
    named(kind, node, source)
}

/// `Store`, for `&'a db::Store<T>`.
fn bare_type(mut node: Node) -> Node {
    if node.kind() == "bounded_type" {
        node = node.named_child(0).unwrap_or(node);
    }
    while let Some(inner) =
        ["type", "name", "trait"].iter().find_map(|it| node.child_by_field_name(it))
    {
        node = inner;
    }
    node
}
