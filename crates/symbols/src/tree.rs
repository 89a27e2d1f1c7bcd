//! Reads the definitions out of a syntax tree, in one walk that needs no stack of calls.
//!
//! Its offsets are those of the text that was parsed. It knows nothing of skeletons or of the file.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use crate::found::Found;
use crate::language::{Language, Scope};
use crate::role::{Marks, Role};

/// Rules look at a node's ancestors, and each step up costs a walk down from the root. Real definitions lie nowhere
/// near this deep, but a chain of operators does.
const MAX_DEPTH: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only the definitions that label rows.
    Labels,
    All,
}

#[derive(Default)]
pub struct Contents {
    pub found: Vec<Found>,
    /// The last byte of each node whose body can hold definitions, and what it holds.
    pub bodies: Vec<(usize, &'static Scope)>,
    /// What the grammar could not make sense of.
    pub errors: Vec<Range<usize>>,
}

/// Nodes that start before `start` belong to a wrapper, and define nothing.
pub fn read(
    language: &Language,
    tree: &Tree,
    source: &[u8],
    start: usize,
    detail: Detail,
) -> Contents {
    let mut contents = Contents::default();
    let mut last_heart = None;
    // Where the attributes start that wait for their node, and at which depth.
    let mut attributes: Option<(usize, usize)> = None;
    walk(tree, |node, depth| {
        if node.is_error() {
            contents.errors.push(node.byte_range());
        }
        if !node.is_named() || node.is_extra() {
            return node.is_error();
        }
        if Some(node.kind()) == language.sibling_attribute {
            attributes = attributes
                .filter(|waiting| waiting.1 == depth)
                .or(Some((node.start_byte(), depth)));
            return false;
        }
        let first = attributes
            .take()
            .filter(|waiting| waiting.1 == depth)
            .map_or(node.start_byte(), |waiting| waiting.0);
        let range = first..node.end_byte();
        if let Some(lexical) = &language.lexical {
            contents
                .bodies
                .extend((lexical.body_scope)(node, source).map(|scope| (range.end - 1, scope)));
        }
        match (language.define)(node, source).filter(|_| first >= start) {
            // `export`, the declaration in it and its function are one definition, and the widest counts.
            Some((_, heart)) if last_heart.replace(heart) == Some(heart) => {}
            Some((found, heart)) => {
                let is_declaration =
                    matches!(found.kind, "function" | "method") && !has_body(heart, source);
                contents.found.push(Found {
                    labels: true,
                    is_declaration,
                    ..found.spanning(range)
                });
            }
            None if detail == Detail::All => {
                let values = (language.declare)(node, source)
                    .into_iter()
                    .filter(|it| it.name_range.start >= start);
                contents.found.extend(values.map(|found| Found {
                    is_declaration: matches!(node.kind(), "method_elem" | "mod_item"),
                    ..found.spanning(range.clone())
                }));
            }
            None => {}
        }
        depth < MAX_DEPTH
    });
    contents.bodies.sort_by_key(|body| body.0);
    contents
}

/// Python's stubs and overloads have `...` for a body.
fn has_body(function: Node, source: &[u8]) -> bool {
    let text = &source[function.byte_range()];
    let is_body = |child: Node| child.kind().ends_with("_body");
    text.ends_with(b"}")
        || text.ends_with(b"end")
        || (!text.ends_with(b"...")
            && (function.child_by_field_name("body").is_some()
                || function.children(&mut function.walk()).any(is_body)))
}

/// The strings and comments of a tree. Grammars agree well enough on what they call them.
pub fn marks(tree: &Tree) -> Marks {
    let mut marks = Marks::recorded();
    // The end of each node that the walk is in and that changed the role, and the role inside it.
    let mut open: Vec<(usize, Role)> = Vec::new();
    let close = |open: &mut Vec<(usize, Role)>, marks: &mut Marks, offset| {
        while let Some((end, _)) = open.pop_if(|last| last.0 <= offset) {
            marks.enter(end, open.last().map_or(Role::Code, |outer| outer.1));
        }
    };
    walk(tree, |node, _| {
        close(&mut open, &mut marks, node.start_byte());
        let role = match node.kind() {
            _ if !node.is_named() => return false,
            kind if kind.ends_with("comment") => Role::Comment,
            "interpolation"
            | "interpolated_expression"
            | "interpolated_identifier"
            | "raw_str_interpolation"
            | "command_substitution"
            | "expansion"
            | "variable_name"
            | "member_access_expression"
            | "member_call_expression" => Role::Code,
            "heredoc_body"
            | "nowdoc_body"
            | "regex"
            | "regex_literal"
            | "text"
            | "interpolated_string_expression" => Role::String,
            kind if kind.ends_with("string") || kind.ends_with("string_literal") => Role::String,
            _ => return true,
        };
        marks.enter(node.start_byte(), role);
        open.push((node.end_byte(), role));
        true
    });
    close(&mut open, &mut marks, usize::MAX);
    marks
}

/// Visits each node with its depth, parents first. `visit` says whether to go on to the node's children.
fn walk<'t>(tree: &'t Tree, mut visit: impl FnMut(Node<'t>, usize) -> bool) {
    let mut cursor = tree.walk();
    let mut depth = 0;
    loop {
        if visit(cursor.node(), depth) && cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
            depth -= 1;
        }
    }
}
