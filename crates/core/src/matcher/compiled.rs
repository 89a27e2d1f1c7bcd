//! Chooses the engine for some patterns, and finds their next match.
//!
//! Invariant: every engine gives the match that a regex of the patterns as alternatives would.

use std::ops::Range;

use encoding_rs::Encoding;
use regex_syntax::hir::Hir;

use super::caseless_set::{CaselessSet, Folded};
use super::extent::Extent;
use super::identifier::Identifier;
use super::literal::Literal;
use super::literal_set::LiteralSet;
use super::meter::Meter;
use super::regex::{self, Regex};
use super::required::Required;
use super::syntax;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::request::SearchRequest;
use crate::exec::Deadline;

pub struct Matcher {
    pub(super) engine: Engine,
    /// A match can hold a line break.
    pub spans_lines: bool,
    /// The pattern asks for a CR, so a line is matched with the one that ends it.
    pub(super) sees_cr: bool,
    /// No match is all ASCII.
    pub skips_ascii: bool,
    /// If the request asks for one.
    pub(super) identifier: Option<Identifier>,
}

pub(super) enum Engine {
    Literals(LiteralSet),
    Caseless(CaselessSet),
    Regex(Box<Regex>),
}

/// What a thread keeps between calls to one matcher.
pub struct Cache {
    pub(super) meter: Meter,
    pub(super) regex: regex::Cache,
    folded: Folded,
}

impl Cache {
    pub fn new(deadline: Deadline) -> Cache {
        Cache { meter: Meter::new(deadline), regex: Default::default(), folded: Folded::default() }
    }

    /// Whether the deadline ended a search. That search found nothing more, nor does any later one.
    pub fn was_interrupted(&self) -> bool {
        self.meter.is_interrupted()
    }
}

impl Matcher {
    /// For literals.
    pub fn new(
        patterns: &[Vec<u8>],
        request: &SearchRequest,
        encoding: Option<&'static Encoding>,
    ) -> Result<Matcher> {
        if patterns.is_empty() || patterns.iter().any(Vec::is_empty) {
            return Err(Error::usage("the pattern is empty"));
        }
        let (forms, extent) = (Literal::forms_of(patterns, encoding), Extent::of(request));
        let has_uppercase = || forms.iter().any(Literal::has_uppercase);
        let ignore_case = request.ignore_case || request.smart_case && !has_uppercase();
        let identifier = request.identifies.then(|| Identifier::of_literals(&forms, ignore_case));
        if !LiteralSet::suits(&forms, ignore_case) {
            let syntax = extent.wrap(syntax::of_literals(&forms, ignore_case));
            return Matcher::of_syntax(syntax, true, identifier);
        }
        let spans_lines = forms.iter().any(|form| form.lines.len() > 1);
        let (skips_ascii, engine) = if ignore_case {
            let set = CaselessSet::new(forms, extent);
            (set.skips_ascii(), Engine::Caseless(set))
        } else {
            let set = LiteralSet::new(forms, extent);
            (set.skips_ascii(), Engine::Literals(set))
        };
        Ok(Matcher { engine, spans_lines, sees_cr: true, skips_ascii, identifier })
    }

    pub fn of_regexes(patterns: &[String], request: &SearchRequest) -> Result<Matcher> {
        let extent = Extent::of(request);
        let identifier = request.identifies.then(|| {
            let (each, _) = syntax::of_regexes(patterns, request, request.groups)?;
            Ok(Identifier::of_regexes(each.into_iter().map(|it| extent.wrap(it)).collect()))
        });
        let (each, sees_cr) = syntax::of_regexes(patterns, request, false)?;
        Matcher::of_syntax(extent.wrap(Hir::alternation(each)), sees_cr, identifier.transpose()?)
    }

    fn of_syntax(syntax: Hir, sees_cr: bool, identifier: Option<Identifier>) -> Result<Matcher> {
        let skips_ascii = syntax::needs_more_than_ascii(&syntax);
        let problem =
            "the pattern is too large to compile; use fewer or smaller repetitions and patterns";
        let regex = Regex::new(syntax).ok_or_else(|| Error::new(ErrorCode::BadRegex, problem))?;
        let (spans_lines, engine) = (regex.spans_lines, Engine::Regex(Box::new(regex)));
        Ok(Matcher { engine, spans_lines, sees_cr, skips_ascii, identifier })
    }

    pub fn required(&self) -> Required {
        match &self.engine {
            Engine::Literals(set) => set.required(),
            Engine::Caseless(set) => set.required(),
            Engine::Regex(regex) => regex.required_with_classes(),
        }
    }

    /// The first match that starts in `text[from..]`.
    pub fn find(&self, text: &[u8], from: usize, cache: &mut Cache) -> Option<Range<usize>> {
        let meter = &mut cache.meter;
        meter.spend(0)?;
        match &self.engine {
            Engine::Literals(set) => set.find(text, from, meter),
            Engine::Caseless(set) => set.find(text, from, &mut cache.folded, meter),
            Engine::Regex(regex) => regex.find(text, from, &mut cache.regex, meter),
        }
    }

    /// The part of a line, given without its LF, that matches are looked for in.
    pub fn searched_part<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.sees_cr { line } else { line.strip_suffix(b"\r").unwrap_or(line) }
    }
}
