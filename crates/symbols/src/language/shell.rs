//! Bash, and the shells that are written like it.

use tree_sitter::Node;

use super::nodes::{Defined, has_ancestor, has_parent, named, variable};
use super::rules::Language;
use crate::found::Found;
use crate::pattern::Pattern;

pub static SHELL: Language = Language {
    line_comment: "#",
    ..Language::new(
        || tree_sitter_bash::LANGUAGE.into(),
        define,
        declare,
        &LIKE_DEFINITION,
        &IMPORTS,
    )
};

static LIKE_DEFINITION: Pattern = Pattern::new(r"\bfunction\s+\S*§ | §\s*\(\s*\) | §=");
static IMPORTS: Pattern = Pattern::new(r"^[\ \t]*(source|\.)\s.*");

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    (node.kind() == "function_definition").then(|| named("function", node, source))?
}

/// An assignment before a command holds for that command alone.
fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    if node.kind() != "variable_assignment"
        || has_parent(node, &["command"])
        || has_ancestor(node, &["function_definition"])
    {
        return Vec::new();
    }
    let statement = node.parent().filter(|it| it.kind() == "declaration_command").unwrap_or(node);
    let name = node.child_by_field_name("name").filter(|name| {
        name.kind() == "variable_name" && source[name.end_byte()..].starts_with(b"=")
    });
    name.map(|name| variable(name, source).spanning(statement.byte_range())).into_iter().collect()
}
