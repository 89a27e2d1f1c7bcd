//! C and C++. The C++ grammar extends the C one, so one set of rules serves both.

use std::sync::LazyLock;

use regex::bytes::Regex;
use tree_sitter::Node;

use super::definition::{last_named_child, named, one_line, text};
use super::{Defined, Definition, Language, Scope, c_heads, filter};
use crate::items::Syntax;
use crate::lexer::Dialect;

pub static C: Language = c_family(|| tree_sitter_c::LANGUAGE.into());
pub static CPP: Language = c_family(|| tree_sitter_cpp::LANGUAGE.into());

const fn c_family(grammar: fn() -> tree_sitter::Language) -> Language {
    Language {
        grammar,
        syntax: Syntax::Braces(Dialect::C),
        file: &Scope::PLAIN,
        define,
        body_scope,
        sibling_attributes: None,
        read_head: Some(c_heads::read),
    }
}

pub static MEMBERS: Scope = Scope { wrappers: &[("struct A{", "};")], ..Scope::PLAIN };
/// Statements are not parsed, so the macros among them do no harm.
pub static CODE: Scope = Scope { filter: Some(&OPENS_LOCAL_TYPE), ..Scope::PLAIN };
static OPENS_LOCAL_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    filter(r"^((static|const|typedef)\s+)*(struct|class|union|enum)\s+\w[^=(){]*\{")
});

fn body_scope(kind: &str) -> Option<&'static Scope> {
    match kind {
        "declaration_list" => Some(&Scope::PLAIN),
        "field_declaration_list" => Some(&MEMBERS),
        "compound_statement" => Some(&CODE),
        _ => None,
    }
}

fn define<'t>(node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let field = |name| node.child_by_field_name(name);
    match node.kind() {
        "template_declaration" | "linkage_specification" | "friend_declaration" => {
            define(last_named_child(node)?, source)
        }
        "function_definition" => {
            let declarator = field("declarator")?;
            let name = declared_name(declarator);
            // The grammar takes the macro call in `define_machine(board) {` for a type and a name.
            let is_macro = declarator.kind() == "parenthesized_declarator"
                && declarator.named_child(0) == Some(name);
            let call =
                field("type").filter(|_| is_macro).map(|it| it.start_byte()..declarator.end_byte());
            Some((function(&source[call.unwrap_or(name.byte_range())]), node))
        }
        "type_definition" => {
            let aliased = field("type")?;
            define(aliased, source).or_else(|| {
                let name = text(declared_name(field("declarator")?), source);
                Some((Definition { kind: record_kind(aliased).unwrap_or("type"), name }, node))
            })
        }
        "alias_declaration" => named("type", node, source),
        "preproc_def" => named("macro", node, source),
        kind => {
            let kind =
                if kind == "namespace_definition" { "namespace" } else { record_kind(node)? };
            let name = dotted(&source[field("name")?.byte_range()]);
            Some((Definition { kind, name }, node))
        }
    }
}

fn record_kind(node: Node) -> Option<&'static str> {
    let kind = c_heads::record_keyword(node.kind().strip_suffix("_specifier")?.as_bytes());
    kind.filter(|_| node.child_by_field_name("body").is_some())
}

/// `open`, for `*(*open(int flags))(void)`.
fn declared_name(mut node: Node) -> Node {
    while node.kind().ends_with("_declarator") {
        let inner = node.child_by_field_name("declarator").or_else(|| node.named_child(0));
        match inner {
            // No function returns a function: this is a macro that makes the name, as in `NAME(open)(void)`.
            Some(inner) if inner.kind() == "function_declarator" && inner.kind() == node.kind() => {
                return inner;
            }
            Some(inner) => node = inner,
            None => break,
        }
    }
    node
}

/// A function with a qualified name is taken to be a method defined outside its class.
pub fn function(name: &[u8]) -> Definition {
    let name = dotted(name);
    Definition { kind: if name.contains('.') { "method" } else { "function" }, name }
}

/// `db.Store.open`, for `db::Store<T>::open`.
pub fn dotted(name: &[u8]) -> String {
    let name = one_line(name);
    let is_operator = |&(at, word): &(usize, &str)| {
        (at == 0 || name[..at].ends_with([':', ' ']))
            && !name[at + word.len()..]
                .starts_with(|next: char| next.is_alphanumeric() || next == '_')
    };
    let operator_start =
        name.match_indices("operator").find(is_operator).map_or(name.len(), |it| it.0);
    let (path, operator) = name.split_at(operator_start);
    let mut angles = 0;
    let outside_angles = |character: &char| {
        angles += i32::from(*character == '<') - i32::from(*character == '>');
        angles == 0 && !matches!(character, '>' | ' ')
    };
    let path = path.chars().filter(outside_angles).collect::<String>().replace("::", ".");
    // The grammar counts the parameters of `operator bool() const` as part of its name.
    let operator = match operator.split_once("()") {
        Some((conversion, _)) if conversion.trim_end() != "operator" => conversion.trim_end(),
        _ => operator,
    };
    format!("{}{operator}", path.trim_start_matches('.'))
}
