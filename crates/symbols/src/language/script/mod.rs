//! JavaScript and TypeScript, whose grammars name their nodes alike.

mod labels;
mod values;

use std::iter::successors;

use tree_sitter::Node;

use super::rules::{Gate, Language, Lexical, Scope};
use crate::items::Syntax;
use crate::lexer::Dialect;
use crate::pattern::Pattern;

pub static JAVASCRIPT: Language = script(|| tree_sitter_javascript::LANGUAGE.into(), true);
pub static TYPESCRIPT: Language =
    script(|| tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(), false);
pub static TSX: Language = script(|| tree_sitter_typescript::LANGUAGE_TSX.into(), true);

const fn script(grammar: fn() -> tree_sitter::Language, jsx: bool) -> Language {
    Language {
        lexical: Some(Lexical::new(Syntax::Braces(Dialect::Script { jsx }), &FILE, body_scope)),
        sibling_attribute: Some("decorator"),
        name_bytes: b"$",
        ..Language::new(grammar, labels::define, values::declare, &LIKE_DEFINITION, &IMPORTS)
    }
}

static LIKE_DEFINITION: Pattern = Pattern::new(
    r#"\b(function|class|interface|type|enum|namespace|module|const|let|var|export)[\s*]+ ["']?([\w$]+\.)* §
    | §["']?[?!]?\s*=(\z|[^=>])
    | (^ | [{},;*):/] | \.\.\. | \b(abstract|accessor|async|declare|get|override|private|protected|public|readonly|set|static)\b)
      \s*["'\#]? § ["']?[?!]?\s*($|[(<:,;}/])
    | \[[\w$.]*§\]\s*[(=:] | \b(const|let|var)\s*\[.*§ | (\(|^)\s*["'`].*§["'`]\s*,"#,
);
static IMPORTS: Pattern = Pattern::new(
    r#"^[\ \t]*( import[\s{*"'][^;'"()]* (['"].*?['"] | require\(.*)
               | export\s+(type\s+)?(\*[^;\n]*|\{[^}]*\})\s*from\b.*
               | (const|let|var)\s+([\w$]+|\{[^}]*\})\s*=\s*(require|await\s+import)\(.* )"#,
);

static FILE: Scope = Scope { labels: Gate::If(&MAY_LABEL), ..Scope::PLAIN };
/// The second wrapper is for `global {}`, which needs no `declare` inside a declared module.
static NAMESPACE: Scope =
    Scope { wrappers: &[("namespace A{", "}"), ("namespace A{declare ", "}")], ..Scope::PLAIN };
/// The braces tell a block from the top level, and the semicolon tells it from an object.
static STATEMENTS: Scope = Scope { wrappers: &[("{;", "}")], ..CODE };
static MEMBERS: Scope = Scope { wrappers: &[("class A{", "}")], ..Scope::PLAIN };
static CASES: Scope = Scope { wrappers: &[("switch(0){case 0:", "}")], ..CODE };
static PROPERTIES: Scope = Scope { wrappers: &[("({", "})")], commas: true, ..CODE };
static SIGNATURES: Scope = Scope::of_values(&[("type A={", "}")]);
static ENUM: Scope = Scope { commas: true, ..Scope::of_values(&[("enum A{", "}")]) };
static BINDINGS: Scope = Scope { commas: true, ..Scope::of_values(&[("const{", "}=0")]) };
const CODE: Scope = Scope { clue: Some(&HOLDS_DEFINITION), ..Scope::PLAIN };
static MAY_LABEL: Pattern = Pattern::new(r"\{ | => | \b(function|type|module)\b");
/// A method has no keyword, only a body somewhere after its parameters.
static HOLDS_DEFINITION: Pattern = Pattern::new(
    r"(?s)=> | \).*\{ | \b(function|class)\b | \b(interface|type|enum|namespace|module)\s",
);

fn body_scope(node: Node, source: &[u8]) -> Option<&'static Scope> {
    match node.kind() {
        "statement_block" => {
            Some(if values::is_top_level(node) { &NAMESPACE } else { &STATEMENTS })
        }
        "class_body" => Some(&MEMBERS),
        "switch_body" => Some(&CASES),
        "object" => Some(&PROPERTIES),
        "interface_body" => Some(&SIGNATURES),
        "object_type" => is_aliased(node).then_some(&SIGNATURES),
        "enum_body" => Some(&ENUM),
        "object_pattern" => {
            values::is_top_level_variable(node.parent()?, source).then_some(&BINDINGS)
        }
        _ => None,
    }
}

/// Whether the members of this type are those of an alias, rather than of a parameter or a type argument.
fn is_aliased(object_type: Node) -> bool {
    successors(object_type.parent(), Node::parent)
        .find(|it| !matches!(it.kind(), "union_type" | "intersection_type" | "parenthesized_type"))
        .is_some_and(|it| it.kind() == "type_alias_declaration")
}
