//! Python.

use tree_sitter::Node;

use super::nodes::{Defined, at, has_ancestor, named, variable};
use super::rules::{Gate, Language, Lexical, Scope};
use crate::found::Found;
use crate::items::Syntax;
use crate::pattern::Pattern;

pub static PYTHON: Language = Language {
    lexical: Some(Lexical::new(Syntax::Indents, &SUITE, body_scope)),
    line_comment: "#",
    ..Language::new(
        || tree_sitter_python::LANGUAGE.into(),
        define,
        declare,
        &LIKE_DEFINITION,
        &IMPORTS,
    )
};

static LIKE_DEFINITION: Pattern = Pattern::new(
    r"\b(def|class|type)\s+§ | (^|[;=:])[\s(\[]*([\w*]+\s*,\s*)*\*?§\s*([,:=]|[)\]]\s*=) | ,\s*\n\s*§\z",
);
static IMPORTS: Pattern =
    Pattern::new(r"^[\ \t]*(from\s+\S+\s+)?import\b[\ \t]*(\([^)]*\)|(.*\\\r?\n)*.*)");

/// Of a module or a class, where an assignment defines a name.
static SUITE: Scope = Scope {
    labels: Gate::If(&OPENS_DEFINITION),
    values: Gate::If(&OPENS_ASSIGNMENT),
    ..Scope::PLAIN
};
static FUNCTION: Scope = Scope {
    labels: Gate::If(&OPENS_DEFINITION),
    values: Gate::Never,
    clue: Some(&HOLDS_DEFINITION),
    ..Scope::PLAIN
};
static OPENS_DEFINITION: Pattern = Pattern::new(r"\A(@|(async\s+)?def\s|class\s)");
/// The skeleton of `else:` ends in the filler, which no annotation does.
static OPENS_ASSIGNMENT: Pattern = Pattern::new(
    r"\A( [(\[]?\s*[\w\x80-\xff]+ (\s*,\s*\*?\w+)* [\s,]*[)\]]? \s*=[^=] | [\w\x80-\xff]+\s*:\s*[^0\s] | type\s+\w )",
);
static HOLDS_DEFINITION: Pattern = Pattern::new(r"\b(def|class)\s");

fn body_scope(node: Node, _: &[u8]) -> Option<&'static Scope> {
    match node.kind() {
        "function_definition" => Some(&FUNCTION),
        "class_definition" => Some(&SUITE),
        _ => None,
    }
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    let is_local = || has_ancestor(node, &["function_definition"]);
    match (node.kind(), node.child_by_field_name("left")) {
        ("assignment", Some(left)) if !is_local() => {
            // In `a = b = 1`, each name gets the whole statement.
            let chain = std::iter::successors(Some(node), |it| {
                it.parent().filter(|it| it.kind() == "assignment")
            });
            let statement = chain.last().unwrap_or(node).byte_range();
            targets(left)
                .into_iter()
                .map(|name| variable(name, source).spanning(statement.clone()))
                .collect()
        }
        ("type_alias_statement", Some(left)) => {
            let name = std::iter::successors(Some(left), |it| it.named_child(0)).last();
            name.map(|name| at("type", name, source)).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// The plain names that an assignment binds.
fn targets(left: Node) -> Vec<Node> {
    let mut names: Vec<_> = match left.kind() {
        "pattern_list" | "tuple_pattern" | "list_pattern" => {
            left.named_children(&mut left.walk()).collect()
        }
        _ => vec![left],
    };
    names.retain(|name| name.kind() == "identifier");
    names
}

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    match node.kind() {
        "decorated_definition" => define(node.child_by_field_name("definition")?, source),
        "function_definition" => named("function", node, source),
        "class_definition" => named("class", node, source),
        _ => None,
    }
}
