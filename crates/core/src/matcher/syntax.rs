//! Patterns as one regex syntax tree, in which line breaks mean the same for LF and CRLF files.
//!
//! Invariant: unless it was asked to span lines, the tree matches no line break. It knows nothing of
//! the engines that run it.

use std::convert::Infallible;

use bstr::ByteSlice;
use regex_syntax::ast::{self, Ast, ClassSetItem};
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{
    Capture, Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir, HirKind,
    Look, Repetition,
};
use unicode_normalization::UnicodeNormalization;

use super::literal::{Literal, normal_forms};
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::request::SearchRequest;

/// No letter has more cases than this.
const MAX_CASES: usize = 4;

pub fn of_literals(literals: &[Literal], ignore_case: bool) -> Hir {
    let of_line = |line: &[u8]| if ignore_case { caseless(line) } else { Hir::literal(line) };
    let each =
        literals.iter().map(|literal| join_lines(literal.lines.iter().map(|line| of_line(line))));
    Hir::alternation(each.collect())
}

/// A tree for each pattern. Also tells whether the patterns ask for a CR.
pub fn of_regexes(
    patterns: &[String],
    request: &SearchRequest,
    keeps_groups: bool,
) -> Result<(Vec<Hir>, bool)> {
    let bad = |index: usize, span: Option<&ast::Span>, problem: String| {
        let which = if patterns.len() > 1 { format!(" {}", index + 1) } else { String::new() };
        let place = span.map_or(String::new(), |span| match span.start.line {
            1 => format!(" at column {}", span.start.column),
            line => format!(" at line {line}, column {}", span.start.column),
        });
        Error::new(ErrorCode::BadRegex, format!("bad regex{which}{place}: {problem}"))
    };
    let mut parsed = Vec::new();
    for (index, pattern) in patterns.iter().enumerate() {
        let pattern = pattern.replace("\r\n", "\n");
        let ast = ast::parse::Parser::new().parse(&pattern);
        parsed.push((
            ast.map_err(|error| bad(index, Some(error.span()), explain(error.kind())))?,
            pattern,
        ));
    }
    let letters = parsed.iter().fold(Letters::default(), |seen, (ast, _)| {
        let Ok(seen) = ast::visit(ast, seen);
        seen
    });
    let mut translator = TranslatorBuilder::new();
    translator.utf8(false).multi_line(true).crlf(!letters.cr).dot_matches_new_line(request.dot_all);
    translator.case_insensitive(
        request.ignore_case || request.smart_case && letters.any && !letters.uppercase,
    );

    let mut each = Vec::new();
    for (index, (ast, pattern)) in parsed.iter().enumerate() {
        let hir = translator.build().translate(pattern, ast);
        let hir = hir.map_err(|error| bad(index, Some(error.span()), error.kind().to_string()))?;
        let needs_multiline =
            || bad(index, None, "it holds a line break, which needs -U (multiline)".into());
        each.push(fit_to_lines(hir, request.multiline, keeps_groups).ok_or_else(needs_multiline)?);
    }
    Ok((each, letters.cr))
}

fn explain(kind: &ast::ErrorKind) -> String {
    use ast::ErrorKind::*;
    let fix = match kind {
        UnsupportedLookAround => "match the text around it too, or use \\b",
        UnsupportedBackreference => "spell out the text that repeats",
        GroupUnclosed => "close it, or write \\( for the character",
        GroupUnopened => "write \\) for the character",
        ClassUnclosed => "close it, or write \\[ for the character",
        RepetitionCountUnclosed | RepetitionCountDecimalEmpty => "write \\{ for the character",
        EscapeUnrecognized | EscapeUnexpectedEof => "write \\\\ for a backslash",
        _ => "escape the character with \\, or search for the text as a literal",
    };
    format!("{kind}; {fix}")
}

/// What the characters that a regex spells out are like.
#[derive(Default)]
struct Letters {
    any: bool,
    uppercase: bool,
    cr: bool,
}

impl Letters {
    fn note(&mut self, literal: &ast::Literal) {
        self.any = true;
        self.uppercase |= literal.c.is_uppercase();
    }
}

impl ast::Visitor for Letters {
    type Output = Letters;
    type Err = Infallible;

    fn finish(self) -> Result<Letters, Infallible> {
        Ok(self)
    }

    fn visit_pre(&mut self, ast: &Ast) -> Result<(), Infallible> {
        if let Ast::Literal(literal) = ast {
            self.note(literal);
            self.cr |= literal.c == '\r';
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        match item {
            ClassSetItem::Literal(literal) => self.note(literal),
            ClassSetItem::Range(range) => {
                [&range.start, &range.end].into_iter().for_each(|end| self.note(end))
            }
            _ => {}
        }
        Ok(())
    }
}

/// With `multiline`, lets each LF take a CR before it. Without, keeps matches within one line, and gives
/// None for a pattern that spells out a line break.
fn fit_to_lines(hir: Hir, multiline: bool, keeps_groups: bool) -> Option<Hir> {
    let fit = |part| fit_to_lines(part, multiline, keeps_groups);
    let fit_all = |parts: Vec<Hir>| parts.into_iter().map(fit).collect::<Option<_>>();
    Some(match hir.into_kind() {
        HirKind::Empty => Hir::empty(),
        HirKind::Literal(literal) if !multiline && literal.0.contains(&b'\n') => return None,
        HirKind::Literal(literal) => join_lines(literal.0.split_str("\n").map(|line| {
            Hir::alternation(normal_forms(line).into_iter().map(Hir::literal).collect())
        })),
        HirKind::Class(class) if multiline && holds_line_break(&class) => {
            Hir::alternation(vec![Hir::literal(*b"\r\n"), Hir::class(class)])
        }
        HirKind::Class(Class::Unicode(mut class)) => {
            class.difference(&ClassUnicode::new([ClassUnicodeRange::new('\n', '\n')]));
            with_decomposed_forms(class)
        }
        HirKind::Class(Class::Bytes(mut class)) => {
            class.difference(&ClassBytes::new([ClassBytesRange::new(b'\n', b'\n')]));
            Hir::class(Class::Bytes(class))
        }
        // A pattern that asks for a CR can end a line on either side of it.
        HirKind::Look(Look::EndLF) => {
            Hir::alternation(vec![Hir::look(Look::EndCRLF), Hir::look(Look::EndLF)])
        }
        HirKind::Look(Look::Start) if !multiline => Hir::look(Look::StartLF),
        HirKind::Look(Look::End) if !multiline => Hir::look(Look::EndCRLF),
        HirKind::Look(look) => Hir::look(look),
        HirKind::Repetition(repetition) => {
            let Repetition { min, max, greedy, sub } = repetition;
            Hir::repetition(Repetition { min, max, greedy, sub: Box::new(fit(*sub)?) })
        }
        HirKind::Capture(Capture { index, name, sub }) if keeps_groups => {
            Hir::capture(Capture { index, name, sub: Box::new(fit(*sub)?) })
        }
        HirKind::Capture(capture) => fit(*capture.sub)?,
        HirKind::Concat(parts) => Hir::concat(fit_all(parts)?),
        HirKind::Alternation(parts) => Hir::alternation(fit_all(parts)?),
    })
}

/// Ignoring case makes a class of each letter, which must still match in its decomposed form.
fn with_decomposed_forms(class: ClassUnicode) -> Hir {
    let members = || class.iter().flat_map(|range| range.start()..=range.end());
    let mut forms = Vec::new();
    if members().nth(MAX_CASES).is_none() {
        let decomposed = members().map(|member| member.nfd().collect::<String>());
        let longer = decomposed.filter(|form| form.chars().nth(1).is_some());
        forms.extend(longer.map(|form| Hir::literal(form.into_bytes())));
    }
    forms.push(Hir::class(Class::Unicode(class)));
    Hir::alternation(forms)
}

/// Whether a line cannot be matched on its own.
pub fn spans_lines(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.contains(&b'\n'),
        HirKind::Class(class) => holds_line_break(class),
        HirKind::Look(look) => matches!(look, Look::Start | Look::End),
        other => other.subs().iter().any(spans_lines),
    }
}

/// Whether it is sure that no match is all ASCII.
pub fn needs_more_than_ascii(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => !literal.0.is_ascii(),
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().all(|range| !range.start().is_ascii())
        }
        HirKind::Class(Class::Bytes(class)) => class.iter().all(|range| !range.start().is_ascii()),
        HirKind::Repetition(repetition) if repetition.min == 0 => false,
        HirKind::Alternation(parts) => parts.iter().all(needs_more_than_ascii),
        other => other.subs().iter().any(needs_more_than_ascii),
    }
}

fn holds_line_break(class: &Class) -> bool {
    match class {
        Class::Unicode(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&'\n'))
        }
        Class::Bytes(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&b'\n'))
        }
    }
}

fn join_lines(lines: impl Iterator<Item = Hir>) -> Hir {
    let mut parts = Vec::new();
    for (index, line) in lines.enumerate() {
        if index > 0 {
            let cr = Repetition {
                min: 0,
                max: Some(1),
                greedy: true,
                sub: Box::new(Hir::literal(*b"\r")),
            };
            parts.extend([Hir::repetition(cr), Hir::literal(*b"\n")]);
        }
        parts.push(line);
    }
    Hir::concat(parts)
}

fn caseless(line: &[u8]) -> Hir {
    let of_character = |character| Hir::class(Class::Unicode(cases_of(character)));
    let parts = line.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(of_character).chain([Hir::literal(chunk.invalid())])
    });
    Hir::concat(parts.collect())
}

/// The characters that match this one when case is ignored, itself included.
pub fn cases_of(character: char) -> ClassUnicode {
    let mut class = ClassUnicode::new([ClassUnicodeRange::new(character, character)]);
    class.case_fold_simple();
    class
}
