//! What a query asks of the signatures, and the test of a page of them at once.
//!
//! Invariant: a block that meets a requirement passes its sieve.

use std::iter::repeat_n;

use super::blocks::PART_OVERLAP;
use super::features::{self, FEATURE_WORDS, Features};
use super::grams::{self, Gram};
use crate::matcher::{Requirement, with_ascii_for_lookalikes};

pub const LANES: usize = 8;
const FEATURE_LINES: usize = FEATURE_WORDS * 64;

/// More grams of one literal rule out little more.
const MAX_GRAMS: usize = 48;

/// One bit for each slot of a page.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub [u64; LANES]);

impl Line {
    pub const NONE: Line = Line([0; LANES]);
    pub const ALL: Line = Line([u64::MAX; LANES]);

    pub fn merge(&mut self, other: &Line, combine: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = combine(*own, other));
    }

    fn is_any_set(&self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) != 0
    }
}

/// A requirement, in grams and features.
pub enum Sieve {
    Grams(Vec<Gram>),
    Features(Features),
    All(Vec<Sieve>),
    Any(Vec<Sieve>),
}

impl Sieve {
    /// None for a requirement that rules nothing out.
    pub fn new(requirement: &Requirement, is_folded: bool) -> Option<Sieve> {
        let of_part = |part| Sieve::new(part, is_folded);
        let of_classes = |classes: &mut dyn Iterator<Item = Vec<u8>>| {
            Some(features::of_sequence(classes))
                .filter(|it| *it != Features::default())
                .map(Sieve::Features)
        };
        match requirement {
            Requirement::Text(text) => {
                // A block is signed with all its lookalikes and with none, but a folded text may keep only some.
                let plain = with_ascii_for_lookalikes(text).filter(|_| is_folded);
                let text = plain.as_ref().unwrap_or(text);
                let all = grams::of_literal(text, is_folded);
                let spread = all.iter().copied().step_by(all.len().div_ceil(MAX_GRAMS).max(1));
                let cases = |&byte: &u8| match is_folded && byte.is_ascii_lowercase() {
                    true => vec![byte.to_ascii_uppercase(), byte],
                    false => vec![byte],
                };
                match all.is_empty() {
                    true => of_classes(&mut text.iter().map(cases)),
                    false => Some(Sieve::Grams(spread.collect())),
                }
            }
            Requirement::Classes(sequence) => {
                let bytes_of =
                    |members: &u128| (0..128).filter(|byte| members >> byte & 1 == 1).collect();
                of_classes(&mut sequence.iter().map(bytes_of))
            }
            // All that these two share is that they lie in a line.
            Requirement::Length(length) => of_classes(&mut repeat_n(vec![b' ', b'x'], *length)),
            Requirement::All(requirements) => {
                let parts: Vec<_> = requirements.iter().filter_map(of_part).collect();
                (!parts.is_empty()).then_some(Sieve::All(parts))
            }
            Requirement::Any(requirements) if requirements.len() == 1 => of_part(&requirements[0]),
            Requirement::Any(requirements) => {
                requirements.iter().map(of_part).collect::<Option<_>>().map(Sieve::Any)
            }
        }
    }

    /// What some one part of a line that meets `requirement` has.
    pub fn for_parts(requirement: &Requirement, is_folded: bool) -> Option<Sieve> {
        let starts = requirement.best_literals()?.into_iter().map(|mut text| {
            text.truncate(PART_OVERLAP);
            Requirement::Text(text)
        });
        Sieve::new(&Requirement::Any(starts.collect()), is_folded)
    }

    /// Clears the slots that do not meet it. `among` has a line for each page.
    pub fn narrow(&self, among: &mut [Line], pages: &[&[Line]]) {
        match self {
            Sieve::Grams(grams) => keep_with(grams, among, pages, |gram, width| gram & (width - 1)),
            Sieve::Features(features) => {
                let is_set = |&at: &u16| features[usize::from(at / 64)] >> (at % 64) & 1 == 1;
                let wanted = Vec::from_iter((0..FEATURE_LINES as u16).filter(is_set));
                keep_with(&wanted, among, pages, |feature, width| width + feature)
            }
            Sieve::All(parts) => parts.iter().for_each(|part| part.narrow(among, pages)),
            Sieve::Any(parts) => {
                let (allowed, mut met) = (among.to_vec(), among.to_vec());
                among.fill(Line::NONE);
                for part in parts {
                    met.copy_from_slice(&allowed);
                    part.narrow(&mut met, pages);
                    among.iter_mut().zip(&met).for_each(|(all, met)| all.merge(met, |a, b| a | b));
                }
            }
        }
    }
}

/// Clears the slots that lack one of `bits`. `line_of` finds a bit in a page with so many lines for grams.
fn keep_with(
    bits: &[u16],
    among: &mut [Line],
    pages: &[&[Line]],
    line_of: impl Fn(usize, usize) -> usize,
) {
    let mut left: Vec<usize> = (0..pages.len()).collect();
    // Bit by bit, not page by page, so that the cache misses of many pages overlap.
    for &bit in bits {
        left.retain(|&page| among[page].is_any_set());
        for &page in &left {
            let lines = pages[page];
            among[page]
                .merge(&lines[line_of(bit.into(), lines.len() - FEATURE_LINES)], |a, b| a & b);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::replace;

    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::request::SearchRequest;
    use crate::exec::Deadline;
    use crate::matcher::{Cache, Matcher, Required};

    #[rustfmt::skip]
    const ATOMS: &[&str] = &[
        "1", "-", "@", "_", " ", "a", "A", "k", "é", "[0-9]", r"\d", r"\w", r"\s", r"\S", ".", "[A-Z]",
        "[a-z]", "[0-9a-f]", "[-@]", r"[ \t]", r"\p{Greek}", r"(?-u:[\x80-\xBF])", r"\b", "^", "$",
    ];
    const REPEATS: &[&str] = &["", "", "", "?", "+", "*", "{2}", "{5,}", "{13}", "{32}", "{130}"];
    const TEXTS: &[&str] =
        &["1", "-", "@", "_", " ", "\t", "a", "A", "k", "\u{212A}", "é", "٣", "λ", "\n", "\r\n"];

    fn passes(required: &Required, text: &str) -> bool {
        let folded =
            with_ascii_for_lookalikes(text.as_bytes()).map(|it| [&b"\n"[..], &it].concat());
        let (text, mut signature) =
            ([text.as_bytes(), &folded.unwrap_or_default()].concat(), Vec::new());
        grams::sign(&text, &mut signature);
        signature.extend(features::of_text(&text));
        let line = |at: usize| {
            if signature[at / 64] >> (at % 64) & 1 == 1 { Line::ALL } else { Line::NONE }
        };
        let (page, mut among) = (Vec::from_iter((0..signature.len() * 64).map(line)), [Line::ALL]);
        Sieve::new(&required.requirement, required.is_folded)
            .inspect(|it| it.narrow(&mut among, &[&page]));
        among[0].is_any_set()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_block_with_a_match_passes(
            branches in prop::collection::vec(prop::collection::vec((select(ATOMS), select(REPEATS)), 1..4), 1..3),
            ignore_case: bool,
            texts in prop::collection::vec(prop::collection::vec((select(TEXTS), select(&[1, 1, 1, 2, 5, 13, 32, 130, 254][..])), 1..6), 40),
        ) {
            let branch = |parts: &Vec<_>| String::from_iter(parts.iter().map(|(atom, times)| format!("(?:{atom}){times}")));
            let pattern = Vec::from_iter(branches.iter().map(branch)).join("|");
            let request = SearchRequest { ignore_case, ..SearchRequest::default() };
            let matcher = Matcher::of_regexes(std::slice::from_ref(&pattern), &request).unwrap();
            let (required, mut cache) = (matcher.required(), Cache::new(Deadline::after(3_600_000)));
            for parts in texts {
                let text = String::from_iter(parts.iter().map(|(it, times)| it.repeat(*times)));
                let mut has_match = false;
                matcher.find_lines(text.as_bytes(), 0..text.len(), true, &mut cache, |_| replace(&mut has_match, true));
                prop_assert!(!has_match || passes(&required, &text), "{pattern} in {text:?}");
            }
        }
    }

    #[test]
    fn a_pattern_may_spell_one_lookalike_and_fold_another() {
        let matcher = Matcher::of_regexes(&["aaſ(?i:k)".into()], &SearchRequest::default());
        assert!(passes(&matcher.unwrap().required(), "aaſ\u{212A}"));
    }

    #[test]
    fn a_block_without_the_shape_is_ruled_out() {
        for (pattern, near_miss) in [
            (r"\b[A-Z]{12,}_[0-9]{2}\b", "ABCDEFGHIJK_12 é"),
            (r"\d{4}-\d{2}", "2024 -01 é"),
            (r"[ \t]+$", "a b\nc"),
            (r"\w+@\w+", " @param"),
            (r"\p{Greek}", "é 漢"),
            ("~", "a-b"),
        ] {
            let required = Matcher::of_regexes(&[pattern.into()], &SearchRequest::default())
                .unwrap()
                .required();
            assert!(!passes(&required, near_miss), "{pattern}");
        }
    }
}
