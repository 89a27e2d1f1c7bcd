//! The functions and types of JavaScript and TypeScript, which take their names from many places.

use std::iter::successors;

use tree_sitter::Node;

use crate::found::Found;
use crate::language::nodes::{Defined, first_named_child, last_named_child, named, text, unquoted};

pub fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let field = |name| node.child_by_field_name(name);
    let kind = match node.kind() {
        "export_statement" => {
            return match field("declaration") {
                Some(declaration) => define(declaration, source),
                None => export(
                    field("value")?,
                    key(field("value")?.prev_sibling()?, source).called("default".into()),
                    source,
                ),
            };
        }
        "ambient_declaration" | "expression_statement" => {
            return define(last_named_child(node)?, source);
        }
        "lexical_declaration" | "variable_declaration" if node.named_child_count() == 1 => {
            return define(node.named_child(0)?, source);
        }
        "variable_declarator" => return variable(node, source),
        "public_field_definition" => return bind(field("value")?, key(field("name")?, source)),
        "field_definition" => return bind(field("value")?, key(field("property")?, source)),
        "pair" => return bind(field("value")?, key(field("key")?, source)).map(as_method),
        "assignment_expression" => return assign(field("left")?, field("right")?, source),
        "function_declaration"
        | "generator_function_declaration"
        | "function_signature"
        | "function_expression"
        | "generator_function" => "function",
        "method_definition" | "method_signature" | "abstract_method_signature" => "method",
        "class_declaration" | "abstract_class_declaration" | "class" => "class",
        "interface_declaration" => "interface",
        "type_alias_declaration" => "type",
        "enum_declaration" => "enum",
        "internal_module" | "module" => "namespace",
        _ => return None,
    };
    Some((unquoted(kind, field("name")?, source), node))
}

/// At the top level, `const View = memo(() => {})` names its function too. Further in, the definition
/// around it says more.
fn variable<'t>(declarator: Node<'t>, source: &[u8]) -> Defined<'t> {
    let name = declarator.child_by_field_name("name").filter(|it| it.kind() == "identifier")?;
    let mut value = declarator.child_by_field_name("value")?;
    if successors(declarator.parent(), Node::parent).all(|it| it.kind() != "statement_block") {
        value = successors(Some(value), |&call| wrapped(call, source)).last()?;
    }
    bind(value, key(name, source))
}

/// The first argument of a call that may be a wrapper. Most methods, such as `map`, give data instead.
fn wrapped<'t>(call: Node<'t>, source: &[u8]) -> Option<Node<'t>> {
    let callee = call.child_by_field_name("function")?;
    if callee.kind() != "identifier"
        && text(callee.child_by_field_name("object")?, source) != "React"
    {
        return None;
    }
    first_named_child(call.child_by_field_name("arguments")?)
}

fn assign<'t>(target: Node, value: Node<'t>, source: &[u8]) -> Defined<'t> {
    let path = key(target, source);
    match path.name.as_str() {
        "module.exports" => export(value, path, source),
        name if name.contains(['(', '[', ' ']) => {
            bind(value, key(target.child_by_field_name("property")?, source))
        }
        name => {
            bind(value, path.clone().called(name.strip_prefix("this.").unwrap_or(name).to_owned()))
        }
    }
}

/// A module's one export goes by its own name, if it has one.
fn export<'t>(value: Node<'t>, otherwise: Found, source: &[u8]) -> Defined<'t> {
    let (definition, value) = bind(value, otherwise)?;
    named(definition.kind, value, source).or(Some((definition, value)))
}

/// The definition that giving `value` a name makes, if it is a function or a class.
fn bind(mut value: Node, name: Found) -> Defined {
    while matches!(
        value.kind(),
        "parenthesized_expression" | "as_expression" | "satisfies_expression"
    ) {
        value = first_named_child(value)?;
    }
    let kind = match value.kind() {
        "arrow_function" | "function_expression" | "generator_function" => "function",
        "class" => "class",
        _ => return None,
    };
    Some((Found { kind, ..name }, value))
}

fn as_method((mut definition, node): (Found, Node)) -> (Found, Node) {
    if definition.kind == "function" {
        definition.kind = "method";
    }
    (definition, node)
}

/// A name that awaits the kind of its value.
fn key(node: Node, source: &[u8]) -> Found {
    unquoted("variable", node, source)
}
