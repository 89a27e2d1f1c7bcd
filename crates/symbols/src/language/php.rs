//! PHP.

use tree_sitter::Node;

use super::nodes::{
    Defined, all_named, at, children, first_named_child, has_parent, named, text, unquoted,
};
use super::rules::Language;
use crate::found::Found;
use crate::pattern::Pattern;

pub static PHP: Language = Language::new(
    || tree_sitter_php::LANGUAGE_PHP.into(),
    define,
    declare,
    &LIKE_DEFINITION,
    &IMPORTS,
);

static LIKE_DEFINITION: Pattern = Pattern::new(
    r#"\b(function|class|interface|trait|enum|case|namespace)[\s&]+[\w\\]*§
    | \b(const|public|private|protected|var|static|readonly)\b[^(\n]*§
    | (^|[;>]|php)\s*\$?§\s*[=,;] | \b(define|it|test|describe)\(\s*['"].*§"#,
);
static IMPORTS: Pattern = Pattern::new(r"^use\s[^;]*; | ^[\ \t]*(require|include)(_once)?\b.*");

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let kind = match node.kind() {
        "class_declaration" => "class",
        "interface_declaration" => "interface",
        "trait_declaration" => "trait",
        "enum_declaration" => "enum",
        "function_definition" => "function",
        "method_declaration" => "method",
        "namespace_definition" if node.child_by_field_name("body").is_some() => {
            return Some((namespace(node, source)?, node));
        }
        _ => return None,
    };
    named(kind, node, source)
}

fn namespace(node: Node, source: &[u8]) -> Option<Found> {
    let (mut found, _) = named("namespace", node, source)?;
    found.name = found.name.replace('\\', ".");
    Some(found)
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    // The first child of `$size` is its name without the sign.
    let variable = |kind, name: Option<Node>| {
        Some(at(kind, first_named_child(name.filter(|it| it.kind() == "variable_name")?)?, source))
    };
    match node.kind() {
        "const_declaration" => {
            let names = children(node, "const_element").into_iter().filter_map(first_named_child);
            names.map(|name| at("constant", name, source)).collect()
        }
        "property_declaration" => {
            let elements = children(node, "property_element").into_iter();
            elements.filter_map(|it| variable("field", it.child_by_field_name("name"))).collect()
        }
        "property_promotion_parameter" => {
            variable("field", node.child_by_field_name("name")).into_iter().collect()
        }
        "assignment_expression" if node.parent().is_some_and(|it| has_parent(it, &["program"])) => {
            variable("variable", node.child_by_field_name("left")).into_iter().collect()
        }
        "enum_case" => all_named("member", node, source),
        "namespace_definition" => namespace(node, source).into_iter().collect(),
        "function_call_expression" => made_by_call(node, source).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn made_by_call(call: Node, source: &[u8]) -> Option<Found> {
    let arguments =
        call.child_by_field_name("arguments").filter(|it| it.named_child_count() > 1)?;
    let name = first_named_child(first_named_child(arguments)?)
        .filter(|it| it.kind().ends_with("string"))?;
    match text(call.child_by_field_name("function")?, source).as_str() {
        "define" => Some(unquoted("constant", name, source)),
        "it" | "test" | "describe" => Some(unquoted("test", name, source)),
        _ => None,
    }
}
