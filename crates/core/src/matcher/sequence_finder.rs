//! Looks for a required sequence of classes at many places at once, for a regex that has no literal to look for.
//!
//! Invariant: it may stop where there is no match, but never passes one. Its loops are written for the compiler
//! to vectorise. It knows nothing of automata.

use std::mem::swap;

use bstr::ByteSlice;
use regex_syntax::hir::{ClassUnicode, Hir};

use super::class_sequence::{LONGEST_SEQUENCE, other_characters, rarity, required_sequence};
use crate::platform::with_wide_vectors;

/// Places tested in one go.
pub const WINDOW: usize = 1024;
const VECTOR: usize = 32;
/// What the places of a window can reach, in whole vectors.
const REACH: usize = WINDOW + LONGEST_SEQUENCE + 2 * VECTOR;
const MAX_RUNS: usize = 6;
const MAX_RANGES: usize = 4;

/// Neighbouring places of the sequence that have the same class.
struct Run {
    offset: usize,
    length: usize,
    /// Each one's first byte and how many more it holds. Together they may hold more than the class.
    ranges: Vec<(u8, u8)>,
}

pub struct SequenceFinder {
    /// The rarest first.
    runs: Vec<Run>,
    /// A character of several bytes would shift the sequence, so each of these is a reason to stop.
    other_characters: Option<ClassUnicode>,
}

impl SequenceFinder {
    pub fn new(syntax: &Hir) -> Option<SequenceFinder> {
        let (sequence, mut offset) = (required_sequence(syntax)?, 0);
        let mut runs = Vec::from_iter(sequence.chunk_by(|a, b| a == b).map(|run| {
            offset += run.len();
            (
                rarity(run),
                Run { offset: offset - run.len(), length: run.len(), ranges: ranges_of(run[0]) },
            )
        }));
        runs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let runs = runs.into_iter().take(MAX_RUNS).map(|(_, run)| run).collect();
        Some(SequenceFinder { runs, other_characters: other_characters(syntax) })
    }

    /// A place on the first of these whole lines that may hold a match.
    pub fn find(&self, lines: &[u8]) -> Option<usize> {
        with_wide_vectors(
            #[inline(always)]
            || {
                let (mut scratch, mut padded) = ([[0; REACH]; 2], [b'\n'; REACH]);
                for start in (0..lines.len()).step_by(WINDOW) {
                    let rest = &lines[start..];
                    let reach = rest.first_chunk().unwrap_or_else(|| {
                        padded[..rest.len()].copy_from_slice(rest);
                        padded[rest.len()..].fill(b'\n');
                        &padded
                    });
                    let places = rest.len().min(WINDOW);
                    let found = self.first_in(reach, places, &mut scratch).unwrap_or(places);
                    if let Some(at) =
                        self.first_other(rest, found).or((found < places).then_some(found))
                    {
                        return Some(start + at);
                    }
                }
                None
            },
        )
    }

    /// The first of the other characters that starts before `end`.
    fn first_other(&self, text: &[u8], end: usize) -> Option<usize> {
        let Some(class) = &self.other_characters else { return text[..end].find_non_ascii_byte() };
        let (ranges, mut at) = (class.ranges(), 0);
        while !ranges.is_empty() {
            at += text.get(at..end)?.find_non_ascii_byte()?;
            let (character, length) = bstr::decode_utf8(&text[at..]);
            let is_member = |it| {
                ranges
                    .get(ranges.partition_point(|range| range.end() < it))
                    .is_some_and(|range| range.start() <= it)
            };
            if character.is_some_and(is_member) {
                return Some(at);
            }
            at += length;
        }
        None
    }

    #[inline(always)]
    fn first_in(
        &self,
        reach: &[u8; REACH],
        places: usize,
        scratch: &mut [[u8; REACH]; 2],
    ) -> Option<usize> {
        let (mut fits, [holds, spare]) = ([u8::MAX; WINDOW], scratch);
        let (fits, mut holds, mut spare) =
            (&mut fits[..places.next_multiple_of(VECTOR)], holds, spare);
        for Run { offset, length, ranges } in &self.runs {
            let width = (fits.len() + length - 1).next_multiple_of(VECTOR);
            let (bytes, marks) = (&reach[*offset..][..width], &mut holds[..width]);
            match ranges[..] {
                [a] => mark([a], bytes, marks),
                [a, b] => mark([a, b], bytes, marks),
                _ => mark::<MAX_RANGES>(
                    std::array::from_fn(|at| ranges[at % ranges.len()]),
                    bytes,
                    marks,
                ),
            }
            // Two runs that overlap or touch make one, so the length that is known to hold doubles.
            let mut covered = 1;
            while covered < *length {
                let step = covered.min(length - covered);
                covered += step;
                let width = (fits.len() + length - covered).next_multiple_of(VECTOR);
                let pairs = holds[..width].iter().zip(&holds[step..][..width]);
                spare.iter_mut().zip(pairs).for_each(|(both, (here, there))| *both = here & there);
                swap(&mut holds, &mut spare);
            }
            let mut any = 0;
            for (fits, holds) in fits.iter_mut().zip(&*holds) {
                *fits &= holds;
                any |= *fits;
            }
            if any == 0 {
                return None;
            }
        }
        memchr::memchr(u8::MAX, &fits[..places])
    }
}

#[inline(always)]
fn mark<const RANGES: usize>(ranges: [(u8, u8); RANGES], bytes: &[u8], marks: &mut [u8]) {
    for (mark, byte) in marks.iter_mut().zip(bytes) {
        let is_in = |any, &(first, more): &(u8, u8)| any | (byte.wrapping_sub(first) <= more);
        *mark = u8::from(ranges.iter().fold(false, is_in)).wrapping_neg();
    }
}

/// Closes the narrowest gaps between the members until few ranges are left.
fn ranges_of(members: u128) -> Vec<(u8, u8)> {
    let mut ranges =
        Vec::from_iter((0..128).filter(|byte| members >> byte & 1 == 1).map(|byte| (byte, byte)));
    while let Some((gap, at)) =
        (1..ranges.len()).map(|at| (ranges[at].0 - ranges[at - 1].1, at)).min()
        && (gap == 1 || ranges.len() > MAX_RANGES)
    {
        ranges[at - 1].1 = ranges.remove(at).1;
    }
    ranges.into_iter().map(|(first, last)| (first, last - first)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;
    use regex_automata::meta;
    use regex_syntax::ParserBuilder;

    use super::*;

    const ATOMS: &[&str] =
        &["1", "-", "[0-9]", r"\d", "[1A]", "[-+%#@1]", "[A-F]", "é", "(?i:k)", r"\b", "$", "^"];
    const REPEATS: &[&str] = &["", "", "?", "+", "*", "{2}", "{3,}", "{1,2}", "{40}", "{300}"];
    const TEXTS: &[&str] = &["1", "1", "-", "A", "k", "\u{212A}", "é", "٣", " ", "\n", "\r\n"];

    fn pattern() -> impl Strategy<Value = String> {
        select(ATOMS).prop_map(String::from).prop_recursive(3, 12, 4, |part| {
            let parts = || prop::collection::vec(part.clone(), 2..5);
            prop_oneof![
                3 => parts().prop_map(|parts| parts.concat()),
                1 => parts().prop_map(|parts| format!("(?:{})", parts.join("|"))),
                3 => (part.clone(), select(REPEATS)).prop_map(|(part, times)| format!("(?:{part}){times}")),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn never_passes_a_match(
            pattern in pattern(),
            margin in WINDOW - 60..WINDOW + 5,
            parts in prop::collection::vec((select(TEXTS), select(&[1, 1, 1, 2, 3, 41, 301][..])), 1..14),
        ) {
            let syntax = ParserBuilder::new().multi_line(true).crlf(true).build().parse(&pattern).unwrap();
            let small = meta::Config::new().nfa_size_limit(Some(1 << 17));
            let regex = meta::Builder::new().configure(small).build_from_hir(&syntax);
            let (Some(finder), Ok(regex)) = (SequenceFinder::new(&syntax), regex) else { return Ok(()) };
            let text = "x".repeat(margin) + &String::from_iter(parts.iter().map(|(it, times)| it.repeat(*times)));
            if let Some(found) = regex.find(&text).filter(|found| !found.is_empty()) {
                let line_end = crate::base::lines::line_end(text.as_bytes(), found.start());
                prop_assert!(finder.find(text.as_bytes()).is_some_and(|at| at <= line_end));
            }
        }
    }

    #[test]
    fn passes_lines_without_the_sequence() {
        let finder =
            SequenceFinder::new(&regex_syntax::parse(r"\b[A-Z]{12,}_[0-9]{2}\b").unwrap()).unwrap();
        let misses = "ABCDEFGHIJK_12 ABCDEFGHIJKL_1 é\n".repeat(100);
        assert_eq!(finder.find(misses.as_bytes()), None);
        assert_eq!(finder.find(format!("{misses}ABCDEFGHIJKL_12").as_bytes()), Some(misses.len()));
    }
}
