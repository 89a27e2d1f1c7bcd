//! The variables, fields, enum members and test cases of JavaScript and TypeScript.

use std::iter::successors;

use tree_sitter::Node;

use crate::found::Found;
use crate::language::nodes::{at, child, first_named_child, unquoted};
use crate::pattern::Pattern;

static LOADS_MODULE: Pattern = Pattern::new(r"\A(require|await\s+import)\([^)]*\)[\w.]*\z");
static TEST_CALLEE: Pattern =
    Pattern::new(r"\A[fx]?(it|test|describe|suite|context|specify|bench)([.(]|\z)");

pub fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    let field = |name| node.child_by_field_name(name);
    let (kind, name) = match node.kind() {
        "variable_declarator" if is_top_level_variable(node, source) => {
            return variables(node, source);
        }
        "enum_body" => {
            return node
                .children_by_field_name("name", &mut node.walk())
                .map(|name| unquoted("member", name, source).spanning(name.byte_range()))
                .collect();
        }
        "enum_assignment" => ("member", field("name")),
        "public_field_definition" | "property_signature" => ("field", field("name")),
        "field_definition" => ("field", field("property")),
        "required_parameter" | "optional_parameter" if is_property(node) => {
            ("field", field("pattern"))
        }
        "assignment_expression" => {
            ("variable", field("left").and_then(|left| exported(left, source)))
        }
        "call_expression" => ("test", test_name(node, source)),
        _ => return Vec::new(),
    };
    name.map(|name| unquoted(kind, name, source)).into_iter().collect()
}

/// Whether what stands directly in this node belongs to the file or to a namespace.
pub fn is_top_level(block: Node) -> bool {
    block
        .parent()
        .is_none_or(|it| matches!(it.kind(), "internal_module" | "module" | "ambient_declaration"))
}

pub fn is_top_level_variable(declarator: Node, source: &[u8]) -> bool {
    let is_import = |value: Node| LOADS_MODULE.is_match(&source[value.byte_range()]);
    declarator.kind() == "variable_declarator"
        && !declarator.child_by_field_name("value").is_some_and(is_import)
        && successors(declarator.parent(), Node::parent)
            .find(|it| !it.kind().ends_with("_declaration") && it.kind() != "export_statement")
            .is_some_and(|it| {
                matches!(it.kind(), "program" | "statement_block") && is_top_level(it)
            })
}

fn variables(declarator: Node, source: &[u8]) -> Vec<Found> {
    let (Some(declaration), Some(target)) =
        (declarator.parent(), declarator.child_by_field_name("name"))
    else {
        return Vec::new();
    };
    let kind = if child(declaration, "const").is_some() { "constant" } else { "variable" };
    let statement =
        declaration.parent().filter(|it| it.kind() == "export_statement").unwrap_or(declaration);
    let is_pattern = target.kind().ends_with("_pattern");
    let names =
        if is_pattern { target.named_children(&mut target.walk()).collect() } else { vec![target] };
    let bound = |name: Node| {
        let name = ["value", "left"]
            .iter()
            .find_map(|field| name.child_by_field_name(field))
            .unwrap_or(name);
        let whole = match (target.kind(), declaration.named_child_count()) {
            ("object_pattern", _) => name,
            (_, 1) => statement,
            _ => declarator,
        };
        name.kind()
            .contains("identifier")
            .then(|| at(kind, name, source).spanning(whole.byte_range()))
    };
    names.into_iter().filter_map(bound).collect()
}

/// TypeScript's `constructor(private size: number)`.
fn is_property(parameter: Node) -> bool {
    child(parameter, "accessibility_modifier").or_else(|| child(parameter, "readonly")).is_some()
}

/// `limit`, for `exports.limit`.
fn exported<'t>(target: Node<'t>, source: &[u8]) -> Option<Node<'t>> {
    let object = &source[target.child_by_field_name("object")?.byte_range()];
    target
        .child_by_field_name("property")
        .filter(|_| matches!(object, b"exports" | b"module.exports"))
}

/// `"opens"`, for `it("opens", () => {})` or `test.each(rows)("opens", () => {})`.
fn test_name<'t>(call: Node<'t>, source: &[u8]) -> Option<Node<'t>> {
    let arguments = call.child_by_field_name("arguments")?;
    let name = first_named_child(arguments)
        .filter(|it| matches!(it.kind(), "string" | "template_string"))?;
    let has_body = child(arguments, "arrow_function")
        .or_else(|| child(arguments, "function_expression"))
        .is_some();
    (has_body && TEST_CALLEE.is_match(&source[call.child_by_field_name("function")?.byte_range()]))
        .then_some(name)
}
