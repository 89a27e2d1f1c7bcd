//! Swift.

use tree_sitter::Node;

use super::nodes::{Defined, all_named, at, child, children, has_parent, named, unquoted};
use super::rules::Language;
use crate::found::Found;
use crate::pattern::Pattern;

pub static SWIFT: Language = Language::new(
    || tree_sitter_swift::LANGUAGE.into(),
    define,
    declare,
    &LIKE_DEFINITION,
    &IMPORTS,
);

static LIKE_DEFINITION: Pattern = Pattern::new(
    r"\b(func|class|struct|enum|protocol|actor|typealias|associatedtype|macro)\s+`?§
    | \b(case|let|var)\s(.*,)?\s*`?§ | ,\s*\n\s*§ | (^|\s)\x00(init|deinit|subscript)\x00",
);
static IMPORTS: Pattern = Pattern::new(r"^[\ \t]*(@?\w+\s+)?import\s.*");

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let keyword = |word| Some((at("method", child(node, word)?, source), node));
    let kind = match node.kind() {
        "class_declaration" => match node.child_by_field_name("declaration_kind")?.kind() {
            "struct" => "struct",
            "enum" => "enum",
            "extension" => "extension",
            _ => "class",
        },
        "protocol_declaration" => "interface",
        "typealias_declaration" | "associatedtype_declaration" => "type",
        "function_declaration" | "protocol_function_declaration" => "function",
        "macro_declaration" => {
            return Some((at("macro", child(node, "simple_identifier")?, source), node));
        }
        "init_declaration" => return keyword("init"),
        "deinit_declaration" => return keyword("deinit"),
        "subscript_declaration" => return keyword("subscript"),
        _ => return None,
    };
    named(kind, node, source)
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    const HOLDERS: &[&str] = &["source_file", "class_body", "enum_class_body", "protocol_body"];
    match node.kind() {
        "property_declaration" | "protocol_property_declaration" if has_parent(node, HOLDERS) => {
            let is_constant = child(node, "value_binding_pattern")
                .is_some_and(|it| &source[it.byte_range()] == b"let");
            let kind = if is_constant && has_parent(node, &["source_file"]) {
                "constant"
            } else {
                "variable"
            };
            let names = children(node, "pattern")
                .into_iter()
                .filter_map(|it| child(it, "simple_identifier"));
            names.map(|name| unquoted(kind, name, source)).collect()
        }
        "enum_entry" => all_named("member", node, source),
        _ => Vec::new(),
    }
}
