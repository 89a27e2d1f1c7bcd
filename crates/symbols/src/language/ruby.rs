//! Ruby.

use tree_sitter::Node;

use super::nodes::{
    Defined, all_named, at, children, first_named_child, has_ancestor, has_parent, named, text,
    unquoted,
};
use super::rules::Language;
use crate::found::Found;
use crate::pattern::Pattern;

pub static RUBY: Language = Language {
    line_comment: "#",
    ..Language::new(
        || tree_sitter_ruby::LANGUAGE.into(),
        define,
        declare,
        &LIKE_DEFINITION,
        &IMPORTS,
    )
};

static LIKE_DEFINITION: Pattern = Pattern::new(
    r#"\b(def|class|module|alias)\s+[\w:.@$]*§ | (\b(alias_method|define_method|attr_\w+)\b.*|^\s*):§
    | \b(it|describe|context|specify|test|scenario)[\s(]+["'].*§ | §\s*=(\z|[^=~>])"#,
);
static IMPORTS: Pattern = Pattern::new(r"^[\ \t]*(require|require_relative|autoload)\b.*");

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let kind = match node.kind() {
        "class" => "class",
        "module" => "module",
        "method" | "singleton_method" if has_ancestor(node, &["class", "module"]) => "method",
        "method" | "singleton_method" => "function",
        _ => return None,
    };
    let (mut found, _) = named(kind, node, source)?;
    found.name = found.name.trim_start_matches(':').replace("::", ".");
    Some((found, node))
}

fn declare(node: Node, source: &[u8]) -> Vec<Found> {
    match (node.kind(), node.child_by_field_name("left")) {
        ("assignment", Some(left)) => match left.kind() {
            "constant" => vec![at("constant", left, source)],
            "scope_resolution" => all_named("constant", left, source),
            "identifier" | "global_variable" if has_parent(node, &["program"]) => {
                vec![at("variable", left, source)]
            }
            _ => Vec::new(),
        },
        ("alias", _) => node
            .child_by_field_name("name")
            .map(|it| symbol("method", it, source))
            .into_iter()
            .collect(),
        ("call", _) => made_by_call(node, source).unwrap_or_default(),
        _ => Vec::new(),
    }
}

fn made_by_call(call: Node, source: &[u8]) -> Option<Vec<Found>> {
    let arguments = call.child_by_field_name("arguments")?;
    let first = first_named_child(arguments)?;
    Some(match (text(call.child_by_field_name("method")?, source).as_str(), first.kind()) {
        ("attr_reader" | "attr_writer" | "attr_accessor", _) => {
            children(arguments, "simple_symbol")
                .into_iter()
                .map(|name| symbol("field", name, source))
                .collect()
        }
        ("alias_method" | "define_method", "simple_symbol") => {
            vec![symbol("method", first, source)]
        }
        ("it" | "describe" | "context" | "specify" | "test" | "scenario", "string") => {
            call.child_by_field_name("block").map(|_| vec![unquoted("test", first, source)])?
        }
        _ => return None,
    })
}

/// `open`, for `:open`.
fn symbol(kind: &'static str, name: Node, source: &[u8]) -> Found {
    let colon = usize::from(name.kind() == "simple_symbol");
    Found::new(kind, name.start_byte() + colon..name.end_byte(), source)
}
