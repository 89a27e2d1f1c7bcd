//! Small steps through a syntax tree, which the rules of every language share.

use tree_sitter::Node;

use crate::found::{Found, one_line};

/// A definition, and the node that is its heart: the function itself, say, rather than its `export`.
pub type Defined<'t> = Option<(Found, Node<'t>)>;

/// What is named by the text of `name`.
pub fn at(kind: &'static str, name: Node, source: &[u8]) -> Found {
    Found::new(kind, name.byte_range(), source)
}

/// The same, for a name that may be written as a string.
pub fn unquoted(kind: &'static str, name: Node, source: &[u8]) -> Found {
    let range = name.byte_range();
    let quotes = usize::from(matches!(
        source[range.clone()],
        [b'"' | b'\'' | b'`', .., b'"' | b'\'' | b'`']
    ));
    Found::new(kind, range.start + quotes..range.end - quotes, source)
}

/// For the languages in which only capitals tell a constant from a variable.
pub fn variable(name: Node, source: &[u8]) -> Found {
    let is_constant = !source[name.byte_range()].iter().any(u8::is_ascii_lowercase);
    at(if is_constant { "constant" } else { "variable" }, name, source)
}

/// The definition that `node` makes under its `name` field.
pub fn named<'t>(kind: &'static str, node: Node<'t>, source: &[u8]) -> Defined<'t> {
    Some((unquoted(kind, node.child_by_field_name("name")?, source), node))
}

/// One for each `name` field of `node`.
pub fn all_named(kind: &'static str, node: Node, source: &[u8]) -> Vec<Found> {
    let mut cursor = node.walk();
    node.children_by_field_name("name", &mut cursor)
        .filter(Node::is_named)
        .map(|name| unquoted(kind, name, source))
        .collect()
}

/// One for each declarator in `node`, as in `int width, height;`.
pub fn declarators(kind: &'static str, node: Node, source: &[u8]) -> Vec<Found> {
    children(node, "variable_declarator")
        .into_iter()
        .flat_map(|it| all_named(kind, it, source))
        .collect()
}

pub fn text(node: Node, source: &[u8]) -> String {
    one_line(&source[node.byte_range()])
}

pub fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

pub fn children<'t>(node: Node<'t>, kind: &str) -> Vec<Node<'t>> {
    node.children(&mut node.walk()).filter(|child| child.kind() == kind).collect()
}

pub fn first_named_child(node: Node) -> Option<Node> {
    node.named_children(&mut node.walk()).find(|child| !child.is_extra())
}

pub fn last_named_child(node: Node) -> Option<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).last()
}

pub fn has_parent(node: Node, kinds: &[&str]) -> bool {
    node.parent().is_some_and(|parent| kinds.contains(&parent.kind()))
}

pub fn has_ancestor(node: Node, kinds: &[&str]) -> bool {
    std::iter::successors(node.parent(), Node::parent).any(|it| kinds.contains(&it.kind()))
}
