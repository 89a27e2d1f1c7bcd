use tree_sitter::Node;

use super::Defined;
use crate::Symbol;

#[derive(Clone)]
pub struct Definition {
    pub kind: &'static str,
    pub name: String,
}

impl Definition {
    /// Its kind and full name, given the definition that it stands in.
    pub fn inside(self, parent: Option<&Symbol>) -> Self {
        let Some(parent) = parent else { return self };
        let is_member = !matches!(parent.kind, "function" | "method" | "module" | "namespace");
        let kind = if self.kind == "function" && is_member { "method" } else { self.kind };
        Self { kind, name: format!("{}.{}", parent.name, self.name) }
    }
}

/// The definition that `node` makes under its `name` field.
pub fn named<'t>(kind: &'static str, node: Node<'t>, source: &[u8]) -> Defined<'t> {
    let name = text(node.child_by_field_name("name")?, source);
    Some((Definition { kind, name }, node))
}

pub fn text(node: Node, source: &[u8]) -> String {
    one_line(&source[node.byte_range()])
}

pub fn one_line(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn first_named_child(node: Node) -> Option<Node> {
    node.named_children(&mut node.walk()).find(|child| !child.is_extra())
}

pub fn last_named_child(node: Node) -> Option<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).last()
}
