//! C#.

use tree_sitter::Node;

use super::nodes::{Defined, all_named, at, child, declarators, has_parent, named};
use super::rules::Language;
use crate::found::Found;
use crate::pattern::Pattern;

pub static C_SHARP: Language = Language {
    unlike_definition: Some(&UNLIKE_DEFINITION),
    ..Language::new(
        || tree_sitter_c_sharp::LANGUAGE.into(),
        define,
        declare,
        &LIKE_DEFINITION,
        &IMPORTS,
    )
};

/// The second form is of a namespace, or of a member that names its interface.
static LIKE_DEFINITION: Pattern = Pattern::new(
    r"(^|[\w\x80-\xff>\]{},;)/?*~])\s*@?§\s*($|[\w(;=,{}\[<)/:]) | ([\w>\]?)]\s+[\w.]+|>)\.§\s*($|[(<\[{;=/])",
);
static UNLIKE_DEFINITION: Pattern =
    Pattern::new(r"(\b(return|await|throw|new|using)\s+|=>\s*)[\w.]*§");
static IMPORTS: Pattern =
    Pattern::new(r"^[\ \t]*(global\s+)?using\s+(static\s+)?[\w.]+(\s*=[^;(]*)?;");

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let kind = match node.kind() {
        "class_declaration" | "record_declaration" => "class",
        "struct_declaration" => "struct",
        "interface_declaration" => "interface",
        "enum_declaration" => "enum",
        "delegate_declaration" => "type",
        "namespace_declaration" => "namespace",
        "method_declaration" | "constructor_declaration" => "method",
        "local_function_statement" => "function",
        "property_declaration" | "event_declaration" => "property",
        "indexer_declaration" => return Some((at("property", child(node, "this")?, source), node)),
        "destructor_declaration" => {
            let name = child(node, "~")?.start_byte()..node.child_by_field_name("name")?.end_byte();
            return Some((Found::new("method", name, source), node));
        }
        "operator_declaration" | "conversion_operator_declaration" => {
            let name = child(node, "operator")?.start_byte()
                ..node.child_by_field_name("parameters")?.start_byte();
            return Some((Found::new("method", name, source), node));
        }
        _ => return None,
    };
    named(kind, node, source)
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    match node.kind() {
        "field_declaration" | "event_field_declaration" => child(node, "variable_declaration")
            .map_or_else(Vec::new, |it| declarators("field", it, source)),
        "enum_member_declaration" => all_named("member", node, source),
        "parameter"
            if node.parent().is_some_and(|list| has_parent(list, &["record_declaration"])) =>
        {
            all_named("field", node, source)
        }
        "file_scoped_namespace_declaration" => all_named("namespace", node, source),
        _ => Vec::new(),
    }
}
