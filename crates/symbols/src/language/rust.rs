//! Rust.

use tree_sitter::Node;

use super::nodes::{Defined, all_named, at, named};
use super::rules::{Gate, Language, Lexical, Scope};
use crate::found::Found;
use crate::items::Syntax;
use crate::lexer::Dialect;
use crate::pattern::Pattern;

pub static RUST: Language = Language {
    lexical: Some(Lexical::new(Syntax::Braces(Dialect::Rust), &ITEMS, body_scope)),
    sibling_attribute: Some("attribute_item"),
    ..Language::new(
        || tree_sitter_rust::LANGUAGE.into(),
        define,
        declare,
        &LIKE_DEFINITION,
        &IMPORTS,
    )
};

static LIKE_DEFINITION: Pattern = Pattern::new(
    r"\b(fn|struct|enum|union|trait|type|mod|const|static(\s+(mut|ref))?|macro_rules!)\s+(r\#)?§
    | (^|[{,\])/]|\bpub)\s*(r\#)?§\s*($|[,({=}/]|:([^:]|\z))",
);
static IMPORTS: Pattern =
    Pattern::new(r"^[\ \t]*(pub(\([^)]*\))?\s+)?(use|extern\s+crate)\s[^;]*;");

/// Macros such as `cfg_if!` and `thread_local!` are given the items that they define.
static ITEMS: Scope = Scope { reads_macro_input: true, ..CODE };
static BLOCK: Scope = Scope { clue: Some(&HOLDS_DEFINITION), ..CODE };
/// The second wrapper is for an item that runs on into the last expression of a block.
const CODE: Scope = Scope {
    wrappers: &[("", ""), ("fn a(){", "}")],
    labels: Gate::If(&OPENS_DEFINITION),
    values: Gate::If(&HOLDS_VALUE),
    ..Scope::PLAIN
};
static FIELDS: Scope = Scope { commas: true, ..Scope::of_values(&[("struct A{", "}")]) };
static VARIANTS: Scope = Scope { commas: true, ..Scope::of_values(&[("enum A{", "}")]) };
static OPENS_DEFINITION: Pattern = Pattern::new(
    r#"\A( \s | //.* | /\*(?s:.*?)\*/ | \#!?\[(?s:.*?)\]
         | pub(\s*\([^)]*\))? | const | async | unsafe | default | extern | "[\w-]+" )*
       ( (fn|struct|enum|union|trait|mod|type)\s+[\w\x80-\xff] | impl[\s<] | macro_rules! )"#,
);
static HOLDS_VALUE: Pattern = Pattern::new(r"(\A|[\s\]])(const|static)\s+(\w+\s+)?\w+\s*:");
static HOLDS_DEFINITION: Pattern = Pattern::new(
    r"\b((fn|struct|enum|union|trait|mod|type|const|static)\s|impl[\s<]|macro_rules!)",
);

fn body_scope(node: Node, _: &[u8]) -> Option<&'static Scope> {
    match node.kind() {
        "declaration_list" => Some(&ITEMS),
        "block" => Some(&BLOCK),
        "field_declaration_list" => Some(&FIELDS),
        "enum_variant_list" => Some(&VARIANTS),
        _ => None,
    }
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    let kind = match node.kind() {
        "const_item" => "constant",
        "static_item" => "variable",
        "field_declaration" => "field",
        "enum_variant" => "member",
        "mod_item" => "module",
        _ => return Vec::new(),
    };
    let mut found = all_named(kind, node, source);
    found.retain(|it| it.name != "_");
    found
}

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
            return Some((at("impl", bare_type(node.child_by_field_name("type")?), source), node));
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
