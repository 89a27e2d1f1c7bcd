//! C and C++. The C++ grammar extends the C one, so one set of rules serves both.

mod declarations;
mod heads;
mod names;
mod parts;
mod scopes;

use tree_sitter::Node;

use super::nodes::{Defined, last_named_child, named};
use super::rules::{Language, Lexical, Scope};
use crate::items::Syntax;
use crate::lexer::Dialect;
use crate::pattern::Pattern;
use names::{function, qualified, record_keyword};
use scopes::{CODE, ENUMERATORS, FILE, MEMBERS};

pub static C: Language = c_family(|| tree_sitter_c::LANGUAGE.into());
pub static CPP: Language = c_family(|| tree_sitter_cpp::LANGUAGE.into());

const fn c_family(grammar: fn() -> tree_sitter::Language) -> Language {
    Language {
        lexical: Some(Lexical {
            read_head: Some(heads::read),
            ..Lexical::new(Syntax::Braces(Dialect::C), &FILE, body_scope)
        }),
        unlike_definition: Some(&UNLIKE_DEFINITION),
        ..Language::new(grammar, define, |_, _| Vec::new(), &LIKE_DEFINITION, &IMPORTS)
    }
}

static LIKE_DEFINITION: Pattern = Pattern::new(
    r"(\#\s*define|\bnamespace)\s+§ | \x00(~|operator\b)
    | \b(struct|class|union|enum|namespace)\b [^;=,*]* § [^;=,*)\n]* ([{:<]|/[*/]|\z)
    # A declarator, outside parentheses, and perhaps with a macro after it.
    | ^([^(\n]|\(([^()\n]|\([^()\n]*\))*\))* (([\w*&>,]|::)\s*|([{}:~/]|\([^()\n]*\))[\ \t]*) §
      \s*(\z|[(;=,\[:{}/<]|(__\w+|[A-Z][A-Z\d_]+)\s*(\z|[(;=,/A-Z_]))
    | \)\)[\ \t]*§\s*[;=,\[(]
    # A pointer to a function, or a name in parentheses.
    | \([\w\s:]*[*^&][\w\s*]*§(\)\s*)?[\[(] | [\w*]\s*\(\*\s*§\)\s*(;|\z) | [\w*]\s*\(\s*§\s*\)\s*\(
    # The argument of a macro that heads a body.
    | ^[\w\ ]*[A-Z]\w*\(([\w\s]*,)?\s*§\s*[,)]([^;]*|.*\{.*)\z
    # A constructor.
    | ^\s*\x00[A-Z]\w*[a-z]\w*\x00\s*\( | ^\s*§\(.*\)\s*(\{|:\s|=\s*(default|delete))
    # A name that opens its line: of an enumerator, or of a function whose type is elsewhere.
    | ^§\s*[(=\[] | ^\s*§\s*([,;}/]|:\s*\d|(=[^;]*)?\z|[A-Z_]\w*(\(.*\))?\s*[,=])",
);
static UNLIKE_DEFINITION: Pattern = Pattern::new(
    r"(\b(return|else|case|goto|sizeof)\s+ | -> | [^\w\s>]\s&&\s+ | ^\s*(\*\s|//).* | \s=\s[^,;{>\n]*) §
    # A call below a directive or a comment, and a parameter on a line of its own.
    | (^\s*\#|//).*\n\t+§\(.*; | [^(*]\**§\s*,[^(/\n]*\)",
);
static IMPORTS: Pattern = Pattern::new(r"^[\ \t]*(\#\s*(include|import)|using\s[^=\n]*;).*");

fn body_scope(node: Node, _: &[u8]) -> Option<&'static Scope> {
    match node.kind() {
        "declaration_list" => Some(&FILE),
        "field_declaration_list" => Some(&MEMBERS),
        "enumerator_list" => Some(&ENUMERATORS),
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
            Some((function(call.unwrap_or(name.byte_range()), source), node))
        }
        "type_definition" => {
            let aliased = field("type")?;
            define(aliased, source).or_else(|| {
                let name = declared_name(field("declarator")?).byte_range();
                Some((qualified(record_kind(aliased).unwrap_or("type"), name, source), node))
            })
        }
        "alias_declaration" => named("type", node, source),
        "preproc_def" => named("macro", node, source),
        kind => {
            let kind =
                if kind == "namespace_definition" { "namespace" } else { record_kind(node)? };
            Some((qualified(kind, field("name")?.byte_range(), source), node))
        }
    }
}

fn record_kind(node: Node) -> Option<&'static str> {
    let kind = record_keyword(node.kind().strip_suffix("_specifier")?.as_bytes());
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
