//! What one item defines, read from its skeleton.

use std::iter::successors;
use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

use crate::language::{Definition, Head, Language, Scope};
use crate::parse::parse_cleanly;

/// These bound the work for one row.
const MAX_TREE_DEPTH: usize = 2048;
const MAX_ATTRIBUTES: usize = 256;

pub enum Outline {
    /// A tree without errors, of the skeleton inside a wrapper whose opening is `prefix` bytes long.
    Parsed { tree: Tree, source: Vec<u8>, prefix: usize },
    /// One definition at most, which spans the item.
    Read(Head),
}

/// What lies around one place in a skeleton.
#[derive(Default)]
pub struct Surroundings {
    /// Outermost first, each with its range in the skeleton.
    pub definitions: Vec<(Definition, Range<usize>)>,
    /// What the body there holds, if it can hold definitions.
    pub body: Option<&'static Scope>,
}

impl Outline {
    /// `None` if the skeleton is not valid in its scope, or if `stop` said to give up.
    pub fn new(
        parser: &mut Parser,
        language: &Language,
        scope: &Scope,
        skeleton: &[u8],
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let head = match language.read_head.and_then(|read| read(skeleton)) {
            Some(head) if head.misleads_grammar => return Some(Self::Read(head)),
            head => head,
        };
        let parsed = scope.wrappers.iter().find_map(|(opening, closing)| {
            let mut source = [opening.as_bytes(), skeleton, b"\n", closing.as_bytes()].concat();
            let tree = parse_cleanly(parser, &mut source, stop)?;
            Some(Self::Parsed { tree, source, prefix: opening.len() })
        });
        parsed.or(head.map(Self::Read))
    }

    /// `None` if the place is nested too deeply to tell.
    pub fn around(&self, language: &Language, offset: usize) -> Option<Surroundings> {
        match self {
            Self::Parsed { tree, source, prefix } => {
                descend(language, tree, source, *prefix, offset)
            }
            Self::Read(head) => Some(Surroundings {
                definitions: head.definition.iter().map(|it| (it.clone(), 0..usize::MAX)).collect(),
                body: head.body,
            }),
        }
    }
}

fn descend(
    language: &Language,
    tree: &Tree,
    source: &[u8],
    prefix: usize,
    offset: usize,
) -> Option<Surroundings> {
    let offset = prefix + offset;
    let mut found = Surroundings::default();
    let mut innermost = tree.root_node();
    let mut last_defined = None;
    let mut cursor = tree.walk();
    let mut depth = 0;
    while cursor.goto_first_child_for_byte(offset).is_some() {
        depth += 1;
        if depth > MAX_TREE_DEPTH {
            return None;
        }
        let node = cursor.node();
        let (owner, start) = with_attributes(language, node);
        if start > offset {
            break;
        }
        // `export`, the declaration in it and its function are one definition, and the widest counts.
        if start >= prefix
            && let Some((definition, defined)) = (language.define)(owner, source)
            && last_defined.replace(defined) != Some(defined)
        {
            found.definitions.push((definition, start - prefix..owner.end_byte() - prefix));
        }
        if node.is_named() {
            innermost = node;
        }
    }
    found.body = (language.body_scope)(innermost.kind());
    Some(found)
}

/// Some grammars put attributes beside the node that they belong to. For either, this gives that node and
/// the start of its first attribute.
fn with_attributes<'t>(language: &Language, node: Node<'t>) -> (Node<'t>, usize) {
    let alone = (node, node.start_byte());
    let Some(siblings) = &language.sibling_attributes else { return alone };
    let leads = |node: &Node| node.kind() == siblings.kind || node.is_extra();
    // Finding a sibling walks down from the root, so most nodes must not get that far.
    if !leads(&node) && !(siblings.can_own)(node.kind()) {
        return alone;
    }
    let owner = successors(Some(node), Node::next_named_sibling)
        .take(MAX_ATTRIBUTES)
        .find(|node| !leads(node))
        .filter(|owner| (siblings.can_own)(owner.kind()));
    let Some(owner) = owner else { return alone };
    let first = successors(owner.prev_named_sibling(), Node::prev_named_sibling)
        .take(MAX_ATTRIBUTES)
        .take_while(leads)
        .filter(|node| !node.is_extra())
        .last();
    (owner, first.unwrap_or(owner).start_byte())
}
