//! Java.

use tree_sitter::Node;

use super::nodes::{Defined, all_named, declarators, named};
use super::rules::{Gate, Language, Lexical, Scope};
use crate::found::Found;
use crate::items::Syntax;
use crate::lexer::Dialect;
use crate::pattern::Pattern;

pub static JAVA: Language = Language {
    lexical: Some(Lexical::new(Syntax::Braces(Dialect::Java), &Scope::PLAIN, body_scope)),
    ..Language::new(
        || tree_sitter_java::LANGUAGE.into(),
        define,
        declare,
        &LIKE_DEFINITION,
        &IMPORTS,
    )
};

static LIKE_DEFINITION: Pattern =
    Pattern::new(r"(^|[\w\x80-\xff$>\]{},;)/])\s*§\s*($|[\w(;=,{}\[<)/])");
static IMPORTS: Pattern = Pattern::new(r"^[\ \t]*import\s[^;]*;");

static MEMBERS: Scope =
    Scope { wrappers: &[("class A{", "}"), ("@interface A{", "}")], ..Scope::PLAIN };
static CONSTANTS: Scope = Scope {
    wrappers: &[("enum A{", "}")],
    labels: Gate::If(&HOLDS_BODY),
    after_first: Some(&MEMBERS),
    ..Scope::PLAIN
};
static CODE: Scope = Scope {
    wrappers: &[
        ("class A{A(){", "}}"),
        ("switch(0){case 0:", "}"),
        ("switch(0){", "}"),
        ("A[] a={", "};"),
    ],
    labels: Gate::If(&HOLDS_CLASS),
    values: Gate::Never,
    clue: Some(&HOLDS_CLASS),
    ..Scope::PLAIN
};
static HOLDS_BODY: Pattern = Pattern::new(r"\{");
static HOLDS_CLASS: Pattern = Pattern::new(r"(?s)\b(new|class|interface|enum|record)\s.*\{");

fn body_scope(node: Node, _: &[u8]) -> Option<&'static Scope> {
    match node.kind() {
        "class_body" | "interface_body" | "annotation_type_body" => Some(&MEMBERS),
        "enum_body" => Some(&CONSTANTS),
        "block" | "constructor_body" | "switch_block" | "array_initializer" => Some(&CODE),
        _ => None,
    }
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    let is_component = || {
        node.parent()
            .and_then(|list| list.parent())
            .is_some_and(|it| it.kind() == "record_declaration")
    };
    match node.kind() {
        "field_declaration" | "constant_declaration" => declarators("field", node, source),
        "enum_constant" => all_named("member", node, source),
        "formal_parameter" if is_component() => all_named("field", node, source),
        _ => Vec::new(),
    }
}

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let kind = match node.kind() {
        "class_declaration" | "record_declaration" => "class",
        "interface_declaration" | "annotation_type_declaration" => "interface",
        "enum_declaration" => "enum",
        "method_declaration"
        | "constructor_declaration"
        | "compact_constructor_declaration"
        | "annotation_type_element_declaration" => "method",
        _ => return None,
    };
    named(kind, node, source)
}
