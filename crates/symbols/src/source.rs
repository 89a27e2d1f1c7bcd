//! One file, read as far as a question needs. It joins the readers of its formats, and words what they find.

use std::ops::Range;

use crate::answers::{Definition, Symbol};
use crate::format::Format;
use crate::found::Found;
use crate::items::Syntax;
use crate::lexer::Dialect;
use crate::lines::Lines;
use crate::nesting::{Nesting, ancestry};
use crate::reader::{self, Findings, Wanted, lex_marks, take_within};
use crate::role::{Marks, Role};
use crate::signature::{doc_start, signature};
use crate::tree::{self, Detail};
use crate::{macros, markdown};

/// A larger file is not read. A lexical pass cannot be stopped midway, so this bounds how late `stop` is heard.
pub const MAX_FILE_BYTES: usize = 64 << 20;

pub struct Source<'a> {
    format: Format,
    text: &'a [u8],
    tree: Option<tree_sitter::Tree>,
    pub nesting: Nesting,
}

impl<'a> Source<'a> {
    /// `None` if `stop` said to give up.
    pub fn read(
        format: Format,
        text: &'a [u8],
        mut wanted: Wanted,
        detail: Detail,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut findings = Findings::default();
        if text.len() > MAX_FILE_BYTES {
            findings.doubtful.push(0..text.len());
        } else if matches!(format, Format::Markdown) {
            findings.found = markdown::headings(text);
        } else {
            for (language, range) in format.code(text) {
                let inside = take_within(&mut wanted, range.start..range.end + 1);
                if let Some(syntax @ Syntax::Braces(Dialect::C)) =
                    language.lexical.as_ref().map(|it| it.syntax)
                    && detail == Detail::All
                {
                    findings.found.extend(live_macros(syntax, text, inside.as_deref()));
                }
                reader::read(
                    language,
                    &text[..range.end],
                    range.start,
                    inside,
                    detail,
                    stop,
                    &mut findings,
                );
            }
        }
        let Findings { found, doubtful, tree } = findings;
        // A parse that was stopped looks like one that failed.
        (!stop()).then(|| Self { format, text, tree, nesting: Nesting::new(found, doubtful, text) })
    }

    /// The innermost of the definitions around an offset that `counts`.
    pub fn symbol(
        &self,
        offset: usize,
        counts: impl Fn(&Found) -> bool,
        lines: &mut Lines,
    ) -> Option<Symbol> {
        let found = self
            .nesting
            .around(offset)
            .find(|it| counts(it))
            .filter(|_| !self.nesting.is_doubtful(offset))?;
        let (start_line, end_line) = lines.numbers(&found.range);
        Some(Symbol { kind: found.kind, name: found.name.clone(), start_line, end_line })
    }

    pub fn definition(&self, index: usize, lines: &mut Lines) -> Definition {
        let all = &self.nesting.definitions;
        let (found, depth) = (&all[index].found, all[index].depth);
        let line_comment = self.format.language().map(|it| it.line_comment);
        let start = line_comment
            .map_or(found.range.start, |marker| doc_start(self.text, found.range.start, marker));
        let (start_line, end_line) = lines.numbers(&found.range);
        let outer = ancestry(all, all[index].parent).map(|at| &all[at].found);
        Definition {
            kind: found.kind,
            name: found.name.clone(),
            start_line,
            end_line,
            doc_line: lines.number_at(start),
            depth,
            signature: signature(found, self.text, line_comment.unwrap_or_default()),
            is_declaration: found.is_declaration,
            holder: outer.filter(|it| !it.labels).last().map(|it| it.name.clone()),
            range: start..found.range.end,
            name_range: found.name_range.clone(),
        }
    }

    /// Whether each word lies in code, an import, a string or a comment.
    pub fn roles(&self, words: &[Range<usize>]) -> Vec<Role> {
        let mut roles =
            vec![
                if matches!(self.format, Format::Markdown) { Role::Comment } else { Role::Code };
                words.len()
            ];
        let code =
            if self.text.len() > MAX_FILE_BYTES { Vec::new() } else { self.format.code(self.text) };
        for (language, range) in code {
            let inside = words.partition_point(|it| it.start < range.start)
                ..words.partition_point(|it| it.start < range.end);
            let Some(last) = words[inside.clone()].last() else { continue };
            let text = &self.text[..range.end];
            let marks = match &language.lexical {
                Some(lexical) => lex_marks(lexical.syntax, text, range.start, last.start),
                None => self.tree.as_ref().map_or(Marks::ignored(), tree::marks),
            };
            let imports = language
                .imports
                .find_iter(&text[range.start..])
                .map(|it| range.start + it.start()..range.start + it.end());
            let mut imports = imports.filter(|it| marks.role_at(it.start) == Role::Code).peekable();
            for at in inside {
                let offset = words[at].start;
                while imports.next_if(|import| import.end <= offset).is_some() {}
                roles[at] = match marks.role_at(offset) {
                    Role::Code | Role::String
                        if imports.peek().is_some_and(|it| it.start <= offset) =>
                    {
                        Role::Import
                    }
                    role => role,
                };
            }
        }
        roles
    }
}

/// The macros that are not commented out.
fn live_macros(syntax: Syntax, text: &[u8], offsets: Option<&[usize]>) -> Vec<Found> {
    let mut found = macros::find(text, offsets);
    if let Some(last) = found.last() {
        let marks = lex_marks(syntax, text, 0, last.range.start);
        found.retain(|it| marks.role_at(it.range.start) == Role::Code);
    }
    found
}
