//! Go.

use tree_sitter::Node;

use super::nodes::{
    Defined, all_named, first_named_child, last_named_child, named, text, unquoted,
};
use super::rules::{Gate, Language, Lexical, Scope};
use crate::found::Found;
use crate::items::Syntax;
use crate::lexer::Dialect;
use crate::pattern::Pattern;

pub static GO: Language = Language {
    lexical: Some(Lexical::new(Syntax::Braces(Dialect::Go), &FILE, body_scope)),
    ..Language::new(|| tree_sitter_go::LANGUAGE.into(), define, declare, &LIKE_DEFINITION, &IMPORTS)
};

static LIKE_DEFINITION: Pattern = Pattern::new(
    r#"(^ | [{;] | \b(func|type|var|const)[\s(] | (\bfunc\s*\(.*|^\s*)\)) \s* ([^\s,]+,\s*)* § ([^.]|\z) | Run\(\s*["`].*§"#,
);
static IMPORTS: Pattern = Pattern::new(r"^import\s*(\([^)]*\)|.*)");

static FILE: Scope = Scope {
    labels: Gate::If(&OPENS_FUNCTION_OR_TYPE),
    values: Gate::If(&OPENS_VALUE),
    ..Scope::PLAIN
};
static BLOCK: Scope = Scope {
    labels: Gate::If(&OPENS_TYPE),
    values: Gate::If(&OPENS_TEST),
    clue: Some(&HOLDS_DEFINITION),
    ..Scope::PLAIN
};
static CONSTANTS: Scope = Scope::of_values(&[("const(", ")")]);
static VARIABLES: Scope = Scope::of_values(&[("var(", ")")]);
static FIELDS: Scope = Scope::of_values(&[("type A struct{", "}")]);
static METHODS: Scope = Scope::of_values(&[("type A interface{", "}")]);
static OPENS_FUNCTION_OR_TYPE: Pattern = Pattern::new(r"\A(func|type)[\s(]");
static OPENS_VALUE: Pattern = Pattern::new(r"\A(const|var)[\s(]");
static OPENS_TYPE: Pattern = Pattern::new(r"\Atype[\s(]");
static OPENS_TEST: Pattern = Pattern::new(r#"\A\w+\.Run\(\s*["`]"#);
static HOLDS_DEFINITION: Pattern = Pattern::new(r#"\btype[\s(] | \.Run\(\s*["`]"#);

fn body_scope(node: Node, _: &[u8]) -> Option<&'static Scope> {
    match node.kind() {
        "block" => Some(&BLOCK),
        "const_declaration" if node.child(1)?.kind() == "(" => Some(&CONSTANTS),
        "var_spec_list" => Some(&VARIABLES),
        // A struct that is written out in a signature or a value has no fields worth a name.
        "field_declaration_list" if is_declared(node.parent()?) => Some(&FIELDS),
        "interface_type" if is_declared(node) => Some(&METHODS),
        _ => None,
    }
}

fn is_declared(literal_type: Node) -> bool {
    std::iter::successors(literal_type.parent(), Node::parent)
        .find(|node| !node.kind().ends_with("_type"))
        .is_some_and(|node| {
            matches!(node.kind(), "type_spec" | "type_alias" | "field_declaration" | "var_spec")
        })
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    let kind = match node.kind() {
        "const_spec" => "constant",
        "var_spec" => "variable",
        "field_declaration" => "field",
        "method_elem" => "method",
        "call_expression" => return subtest(node, source).into_iter().collect(),
        _ => return Vec::new(),
    };
    let mut found = all_named(kind, node, source);
    found.retain(|it| it.name != "_");
    found
}

/// `t.Run("opens", func(t *testing.T) {})`.
fn subtest(call: Node, source: &[u8]) -> Option<Found> {
    let method = call.child_by_field_name("function")?.child_by_field_name("field")?;
    let arguments = call.child_by_field_name("arguments")?;
    let name =
        first_named_child(arguments).filter(|name| name.kind().ends_with("string_literal"))?;
    (text(method, source) == "Run" && last_named_child(arguments)?.kind() == "func_literal")
        .then(|| unquoted("test", name, source))
}

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    match node.kind() {
        "function_declaration" => named("function", node, source),
        "method_declaration" => {
            let receiver = text(receiver_type(node)?, source);
            let (mut method, _) = named("method", node, source)?;
            method.name = format!("{receiver}.{}", method.name);
            Some((method, node))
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
