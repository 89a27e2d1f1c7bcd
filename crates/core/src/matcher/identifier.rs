//! Says which of several patterns a match is of, and what its groups captured.
//!
//! It looks only at matches that were found already, so the search itself carries no such state.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use bstr::{ByteSlice, ByteVec};
use foldhash::HashMap;
use regex_automata::{Anchored, Input, meta};
use regex_syntax::hir::Hir;

use super::literal::Literal;
use super::meter::{Meter, QUANTUM};
use super::regex::most_threads;
use super::syntax::cases_of;

/// The library cannot be stopped, so a match that could take more work than this goes unidentified.
const MOST_WORK: usize = 16 * QUANTUM;

pub enum Identifier {
    Literals { by_text: HashMap<Vec<u8>, usize>, ignore_case: bool },
    Regexes { each: Vec<Hir>, work_per_byte: usize, compiled: OnceLock<Option<meta::Regex>> },
}

pub struct Identity {
    /// Counts from 0.
    pub pattern: usize,
    /// Each group that took part, under its number and under any name.
    pub groups: Vec<(String, Range<usize>)>,
}

impl Identifier {
    pub(super) fn of_literals(forms: &[Literal], ignore_case: bool) -> Identifier {
        let entry = |form: &Literal| {
            (key(&form.lines.join(&b'\n'), ignore_case).into_owned(), form.pattern)
        };
        // Of patterns that are the same text, the first is entered last.
        Identifier::Literals { by_text: forms.iter().rev().map(entry).collect(), ignore_case }
    }

    pub(super) fn of_regexes(each: Vec<Hir>) -> Identifier {
        let work_per_byte = each.iter().map(most_threads).fold(0, usize::saturating_add);
        Identifier::Regexes { each, work_per_byte, compiled: OnceLock::new() }
    }

    pub(super) fn identify(
        &self,
        text: &[u8],
        matched: Range<usize>,
        meter: &mut Meter,
    ) -> Option<Identity> {
        let (each, work, compiled) = match self {
            Identifier::Literals { by_text, ignore_case } => {
                let pattern = *by_text.get(&*key(&text[matched], *ignore_case))?;
                return Some(Identity { pattern, groups: Vec::new() });
            }
            Identifier::Regexes { each, work_per_byte, compiled } => {
                (each, matched.len().saturating_mul(*work_per_byte), compiled)
            }
        };
        meter.spend(work).filter(|()| work <= MOST_WORK)?;
        let compiled = compiled.get_or_init(|| {
            let config = meta::Config::new().utf8_empty(false).nfa_size_limit(None).dfa(false);
            meta::Builder::new().configure(config).build_many_from_hir(each).ok()
        });
        // The match was the most preferred of all that start there, so it still is within its own span.
        let (compiled, input) = (compiled.as_ref()?, Input::new(text).span(matched));
        let mut captures = compiled.create_captures();
        compiled.search_captures(&input.anchored(Anchored::Yes), &mut captures);
        let (pattern, mut groups) = (captures.pattern()?, Vec::new());
        for (number, name) in captures.group_info().pattern_names(pattern).enumerate().skip(1) {
            if let Some(span) = captures.get_group(number) {
                let keys = [number.to_string()].into_iter().chain(name.map(String::from));
                groups.extend(keys.map(|key| (key, span.range())));
            }
        }
        Some(Identity { pattern: pattern.as_usize(), groups })
    }
}

/// The same for a literal and for each text that it matches.
fn key(text: &[u8], ignore_case: bool) -> Cow<'_, [u8]> {
    let text =
        if text.contains(&b'\r') { text.replace("\r\n", "\n").into() } else { Cow::from(text) };
    if !ignore_case {
        return text;
    }
    let mut folded = Vec::with_capacity(text.len());
    for character in text.chars() {
        let first_case = || cases_of(character).ranges()[0].start();
        folded.push_char(if character.is_ascii() {
            character.to_ascii_uppercase()
        } else {
            first_case()
        });
    }
    folded.into()
}
