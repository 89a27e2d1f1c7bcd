//! Each engine and each filter against the regex library, on small alphabets that make near misses common.

use std::ops::Range;

use bstr::ByteSlice;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use regex_automata::{Input, meta};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::Hir;

use super::caseless_set::{CaselessSet, Folded};
use super::extent::Extent;
use super::literal::Literal;
use super::literal_set::LiteralSet;
use super::meter::{Meter, QUANTUM};
use super::prefilter::Prefilter;
use super::regex::{self, Regex};
use super::required::{Required, Requirement, holds_ascii_lookalike};
use super::syntax;
use crate::exec::Deadline;

const LETTERS: &[&str] = &[
    "a", "b", "A", "k", "s", " ", "\n", "\r\n", "é", "É", "\u{212A}", "ſ", "ß", "ẞ", "abab", "bask",
];
const ATOMS: &[&str] = &[
    "a", "b", "ab", "abab", "bask", "ks", "é", " ", ".", "[ab]", "[Aa]", "[^a]", r"\w", r"\s",
    r"\n", r"\b", r"\B", "^", "$", "",
];

fn text(letters: Range<usize>) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(select(LETTERS), letters).prop_map(|letters| letters.concat().into())
}

fn pattern() -> impl Strategy<Value = String> {
    let pattern = select(ATOMS).prop_map(String::from).prop_recursive(3, 12, 4, |part| {
        let parts = || prop::collection::vec(part.clone(), 2..4);
        let repeat = select(&["?", "*", "+", "*?", "{2}", "{0,2}"][..]);
        prop_oneof![
            3 => parts().prop_map(|parts| parts.concat()),
            1 => parts().prop_map(|parts| format!("(?:{})", parts.join("|"))),
            1 => (part.clone(), repeat).prop_map(|(part, repeat)| format!("(?:{part}){repeat}")),
        ]
    });
    (select(&["", "(?i)"][..]), pattern).prop_map(|(flags, pattern)| format!("{flags}{pattern}"))
}

fn unhurried() -> Meter {
    Meter::new(Deadline::after(3_600_000))
}

fn parse(pattern: &str) -> Hir {
    ParserBuilder::new().utf8(false).multi_line(true).crlf(true).build().parse(pattern).unwrap()
}

fn oracle(syntax: &Hir, text: &[u8], from: usize) -> Option<Range<usize>> {
    let config = meta::Config::new().utf8_empty(false).auto_prefilter(false);
    let regex = meta::Builder::new().configure(config).build_from_hir(syntax).unwrap();
    regex.find(Input::new(text).range(from..)).map(|found| found.range())
}

fn meets(line: &[u8], requirement: &Requirement) -> bool {
    match requirement {
        Requirement::Text(text) => line.contains_str(text),
        Requirement::Classes(_) | Requirement::Length(_) => {
            unreachable!("the index's tests cover them")
        }
        Requirement::All(parts) => parts.iter().all(|part| meets(line, part)),
        Requirement::Any(parts) => parts.iter().any(|part| meets(line, part)),
    }
}

fn is_met(required: &Required, matched: &[u8]) -> bool {
    let folded = if required.is_folded { matched.to_ascii_lowercase() } else { matched.to_vec() };
    required.is_folded && holds_ascii_lookalike(matched)
        || folded.split_str("\n").any(|line| meets(line, &required.requirement))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_stepwise_search_finds_the_librarys_match(pattern in pattern(), text in text(0..40), from in 0..9usize) {
        let (syntax, from) = (parse(&pattern), from.min(text.len()));
        let (regex, input) = (Regex::new(syntax.clone()).unwrap(), Input::new(&text).range(from..));
        let (mut cache, mut meter) = (regex::Cache::default(), unhurried());
        let expected = oracle(&syntax, &text, from);
        let earliest = regex.find_stepwise(&input.clone().earliest(true), &mut cache, &mut meter);
        prop_assert_eq!(earliest.is_some(), expected.is_some());
        prop_assert_eq!(regex.find_stepwise(&input, &mut cache, &mut meter), expected);
    }

    #[test]
    fn every_match_holds_the_required_literals(pattern in pattern(), text in text(0..200)) {
        let syntax = parse(&pattern);
        let required = Required::by(&syntax, syntax::spans_lines(&syntax));
        if let Some(found) = oracle(&syntax, &text, 0) {
            prop_assert!(is_met(&required, &text[found]), "{:?}", required.requirement);
        }
    }

    #[test]
    fn a_prefilter_never_passes_a_match(pattern in pattern(), text in text(0..200)) {
        let (syntax, meter) = (parse(&pattern), &mut unhurried());
        let required = Required::by(&syntax, syntax::spans_lines(&syntax));
        let Some(found) = oracle(&syntax, &text, 0) else { return Ok(()) };
        if let Some(prefilter) = Prefilter::of_prefixes(&syntax) {
            prop_assert!(prefilter.find(&text, 0, meter).is_some_and(|at| at <= found.start));
        }
        if let Some(prefilter) = Prefilter::of_required(&required, true)
            && !(required.is_folded && holds_ascii_lookalike(&text))
        {
            prop_assert!(prefilter.find(&text, 0, meter).is_some_and(|at| at < found.end));
        }
    }

    #[test]
    fn a_set_of_literals_finds_what_their_regex_does(
        patterns in prop::collection::vec(text(2..7), 1..30),
        padding in 0..300usize,
        text in text(0..100),
        ignore_case: bool,
        extent in select(&[Extent::Any, Extent::Word, Extent::Line][..]),
    ) {
        let (text, meter) = ([b"-".repeat(padding), text].concat(), &mut unhurried());
        let forms = Literal::forms_of(&patterns, None);
        // Only a regex lets a word start between a CR and its LF.
        let extent = if forms.iter().any(|form| form.lines[0].is_empty()) { Extent::Any } else { extent };
        let syntax = syntax::of_literals(&forms, ignore_case);
        let expected = oracle(&extent.wrap(syntax), &text, 0);
        let (found, required) = if ignore_case {
            let set = CaselessSet::new(forms, extent);
            (set.find(&text, 0, &mut Folded::default(), meter), set.required())
        } else {
            let set = LiteralSet::new(forms, extent);
            (set.find(&text, 0, meter), set.required())
        };
        prop_assert_eq!(&found, &expected);
        prop_assert!(found.is_none_or(|found| is_met(&required, &text[found])));
    }
}

#[test]
fn the_best_literals_are_the_rarest_that_every_match_holds() {
    let best = |pattern| {
        let literals = Required::by(&parse(pattern), false).requirement.best_literals()?;
        Some(literals.iter().map(|it| it.to_str_lossy()).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(best(r"fn \w+_test").as_deref(), Some("_test"));
    assert_eq!(best("colou?r|hue").as_deref(), Some("color colour hue"));
    assert_eq!(best("(?i)Task").as_deref(), Some("task"));
    assert_eq!(best(r"(open)*\d"), None);
    assert_eq!(best(r"open|\w"), None);
}

#[test]
fn a_prefilter_finds_a_literal_across_the_end_of_a_piece() {
    for pattern in ["needles-in-hay", "(?i)needles-in-hay", "(?i)needles-in-hay|wheat-in-chaff"] {
        let prefilter =
            Prefilter::of_required(&Required::by(&parse(pattern), false), true).unwrap();
        for start in QUANTUM - 32..QUANTUM + 4 {
            let text = [&b".".repeat(start)[..], b"needles-in-hay."].concat();
            let found = prefilter.find(&text, 0, &mut unhurried());
            assert!(found.is_some_and(|at| at >= start), "{pattern} at {start}");
        }
    }
}

#[test]
fn a_deadline_ends_a_search_of_one_long_line() {
    let letters = (0..1u64 << 20).map(|at| b"ab"[(((at * at * 40_503) >> 21) & 1) as usize]);
    let line = ["é".into(), letters.collect(), b"!!".to_vec()].concat::<u8>();
    let slow = "[ab]*a[ab]{400}[^ab]{2}";
    for pattern in
        [slow.into(), format!(r"\B{slow}"), format!("(?s){slow}.?"), "[ab]{9}!".to_owned()]
    {
        let regex = Regex::new(parse(&pattern)).unwrap();
        let (mut cache, mut meter) = (regex::Cache::default(), Meter::new(Deadline::after(0)));
        assert_eq!(regex.find(&line, 0, &mut cache, &mut meter), None, "{pattern}");
        assert!(meter.is_interrupted());
    }
}

#[test]
fn a_deadline_ends_a_search_for_a_literal_that_nearly_matches_everywhere() {
    let set = LiteralSet::new(Literal::forms_of(&[b"a".repeat(100_000)], None), Extent::Word);
    let mut meter = Meter::new(Deadline::after(0));
    assert_eq!(set.find(&b"a".repeat(400_000), 0, &mut meter), None);
    assert!(meter.is_interrupted());
}
