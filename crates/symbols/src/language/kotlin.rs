//! Kotlin.

use tree_sitter::Node;

use super::nodes::{Defined, child, has_parent, unquoted};
use super::rules::Language;
use crate::found::Found;
use crate::pattern::Pattern;

pub static KOTLIN: Language = Language::new(
    || tree_sitter_kotlin_sg::LANGUAGE.into(),
    define,
    declare,
    &LIKE_DEFINITION,
    &IMPORTS,
);

static LIKE_DEFINITION: Pattern = Pattern::new(
    r"\b(fun|class|interface|object|val|var|typealias)\b([^=(\n]*|.*\.)§ | \x00constructor\x00
    | (^|[{,)]|@\w+)\s*`?§`?\s*($|[(,;{}/])",
);
static IMPORTS: Pattern = Pattern::new(r"^import\s.*");

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let (kind, name) = match node.kind() {
        "class_declaration" if child(node, "interface").is_some() => {
            ("interface", "type_identifier")
        }
        "class_declaration" if child(node, "enum").is_some() => ("enum", "type_identifier"),
        "class_declaration" | "object_declaration" | "companion_object" => {
            ("class", "type_identifier")
        }
        "type_alias" => ("type", "type_identifier"),
        "function_declaration" => ("function", "simple_identifier"),
        "secondary_constructor" => ("method", "constructor"),
        _ => return None,
    };
    Some((unquoted(kind, child(node, name)?, source), node))
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    let (kind, holder) = match node.kind() {
        "property_declaration"
            if has_parent(node, &["source_file", "class_body", "enum_class_body"]) =>
        {
            let is_constant = child(node, "binding_pattern_kind")
                .is_some_and(|it| &source[it.byte_range()] == b"val");
            let kind = if is_constant && has_parent(node, &["source_file"]) {
                "constant"
            } else {
                "variable"
            };
            (kind, child(node, "variable_declaration"))
        }
        "class_parameter" if child(node, "binding_pattern_kind").is_some() => ("field", Some(node)),
        "enum_entry" => ("member", Some(node)),
        _ => return Vec::new(),
    };
    // The grammar puts a getter or a setter that has its own line after the property, rather than in it.
    let accessors = std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
    let last =
        accessors.take_while(|it| matches!(it.kind(), "getter" | "setter")).last().unwrap_or(node);
    let name = holder.and_then(|it| child(it, "simple_identifier"));
    name.map(|name| unquoted(kind, name, source).spanning(node.start_byte()..last.end_byte()))
        .into_iter()
        .collect()
}
