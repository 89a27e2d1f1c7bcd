//! JavaScript and TypeScript, whose grammars name their nodes alike.

use std::iter::successors;
use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use super::definition::{first_named_child, last_named_child, named, text};
use super::{Defined, Definition, Language, Scope, SiblingAttributes, filter};
use crate::items::Syntax;
use crate::lexer::Dialect;

pub static JAVASCRIPT: Language = script(|| tree_sitter_javascript::LANGUAGE.into(), true);
pub static TYPESCRIPT: Language =
    script(|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), false);
pub static TSX: Language = script(|| tree_sitter_typescript::LANGUAGE_TSX.into(), true);

const fn script(grammar: fn() -> tree_sitter::Language, jsx: bool) -> Language {
    Language {
        grammar,
        syntax: Syntax::Braces(Dialect::Script { jsx }),
        file: &Scope::PLAIN,
        define,
        body_scope,
        sibling_attributes: Some(SiblingAttributes {
            kind: "decorator",
            can_own: |kind| kind == "method_definition",
        }),
        read_head: None,
    }
}

/// The braces tell a block from the top level, and the semicolon tells it from an object.
/// The second wrapper is for `global {}`, which needs no `declare` inside a declared module.
static STATEMENTS: Scope = Scope { wrappers: &[("{;", "}"), ("{;declare ", "}")], ..CODE };
static MEMBERS: Scope = Scope { wrappers: &[("class A{", "}")], ..Scope::PLAIN };
static CASES: Scope = Scope { wrappers: &[("switch(0){case 0:", "}")], ..CODE };
static PROPERTIES: Scope = Scope { wrappers: &[("({", "})")], commas: true, ..CODE };
const CODE: Scope = Scope { unparsed_filter: Some(&HOLDS_DEFINITION), ..Scope::PLAIN };
/// A method has no keyword, only a body somewhere after its parameters.
static HOLDS_DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    filter(r"(?s)=>|\).*\{|\b(function|class)\b|\b(interface|type|enum|namespace|module)\s")
});

fn body_scope(kind: &str) -> Option<&'static Scope> {
    match kind {
        "statement_block" => Some(&STATEMENTS),
        "class_body" => Some(&MEMBERS),
        "switch_body" => Some(&CASES),
        "object" => Some(&PROPERTIES),
        _ => None,
    }
}

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let field = |name| node.child_by_field_name(name);
    let kind = match node.kind() {
        "export_statement" => {
            return match field("declaration") {
                Some(declaration) => define(declaration, source),
                None => export(field("value")?, "default", source),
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
    Some((Definition { kind, name: key(field("name")?, source) }, node))
}

/// At the top level, `const View = memo(() => {})` names its function too. Further in, the definition
/// around it says more.
fn variable<'t>(declarator: Node<'t>, source: &[u8]) -> Defined<'t> {
    let name = declarator.child_by_field_name("name").filter(|it| it.kind() == "identifier")?;
    let mut value = declarator.child_by_field_name("value")?;
    if successors(declarator.parent(), Node::parent).all(|it| body_scope(it.kind()).is_none()) {
        value = successors(Some(value), |&call| wrapped(call, source)).last()?;
    }
    bind(value, text(name, source))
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
    let is_path = |name: &str| !name.contains(['(', '[', ' ']);
    match text(target, source).as_str() {
        name @ "module.exports" => export(value, name, source),
        name if is_path(name) => bind(value, name.strip_prefix("this.").unwrap_or(name).to_owned()),
        _ => bind(value, text(target.child_by_field_name("property")?, source)),
    }
}

/// A module's one export goes by its own name, if it has one.
fn export<'t>(value: Node<'t>, otherwise: &str, source: &[u8]) -> Defined<'t> {
    let (definition, value) = bind(value, otherwise.to_owned())?;
    named(definition.kind, value, source).or(Some((definition, value)))
}

/// The definition that giving `value` a name makes, if it is a function or a class.
fn bind(mut value: Node, name: String) -> Defined {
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
    Some((Definition { kind, name }, value))
}

fn as_method((mut definition, node): (Definition, Node)) -> (Definition, Node) {
    if definition.kind == "function" {
        definition.kind = "method";
    }
    (definition, node)
}

/// A name, which may be written as a string.
fn key(node: Node, source: &[u8]) -> String {
    text(node, source).trim_matches(['"', '\'']).to_owned()
}
