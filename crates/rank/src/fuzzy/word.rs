//! One word of a fuzzy query, and how well it matches a name: its *quality*, from 0 to 1. `frizbee` aligns them.

use frizbee::{CaseMatching, Config, Matcher, Scoring};

use super::spelling::{bare, bare_bytes, decomposed, letters_of, start_of};

/// A shorter word with a typo would match almost anything.
const TYPO_FROM_LETTERS: usize = 4;
/// What a typo costs, in letters.
const TYPO: f32 = 0.8;
/// The best quality of a word that is neither the whole name nor its start.
const INSIDE: f32 = 0.93;
const WORD_START_BONUS: u16 = 4;

#[derive(Clone)]
pub struct Word {
    pub typed: String,
    pub bare: String,
    letters: u64,
    /// The starts of the names that it may run on into from a folder.
    starts: u64,
    typos: u32,
    matcher: Matcher,
}

impl Word {
    pub fn new(typed: &str) -> Option<Word> {
        let bare = Some(bare(typed.as_bytes())).filter(|bare| !bare.is_empty())?;
        let typos = u16::from(bare.chars().count() >= TYPO_FROM_LETTERS);
        let scoring = Scoring {
            prefix_bonus: WORD_START_BONUS,
            matching_case_bonus: 0,
            exact_match_bonus: 0,
            ..Scoring::default()
        };
        let config = Config {
            casing: CaseMatching::Ignore,
            max_typos: Some(typos),
            scoring,
            ..Config::default()
        };
        Some(Word {
            typed: typed.to_owned(),
            letters: letters_of(&Vec::from_iter(bare.bytes().filter(u8::is_ascii))),
            starts: bare
                .as_bytes()
                .windows(2)
                .skip(1)
                .fold(0, |starts, pair| starts | start_of(pair)),
            typos: typos.into(),
            matcher: Matcher::new(bare.as_str(), &config),
            bare,
        })
    }

    #[inline]
    pub fn may_be_in(&self, letters: u64) -> bool {
        let lacking = self.letters & !letters;
        lacking & lacking.wrapping_sub(self.typos.into()) == 0
    }

    /// Whether it may start in a folder with these letters, and end in the name with this key.
    #[inline]
    pub fn may_run_into(&self, key: u64, folder_letters: u64) -> bool {
        (self.letters & !(key | folder_letters) == 0) & (self.starts & key != 0)
    }

    /// `stem` is the start of `name` that may stand for all of it.
    pub fn quality_in(&mut self, name: &[u8], stem: &[u8]) -> f32 {
        let aligned = self.aligned_with(name);
        if aligned == 0. {
            return 0.;
        }
        if bare_bytes(name).take(self.bare.len()).eq(self.bare.bytes()) {
            return 1.;
        }
        let is_near = |whole: &&[u8]| {
            !whole.is_ascii() || bare_bytes(whole).count().abs_diff(self.bare.len()) <= 1
        };
        let edits = [stem, name]
            .into_iter()
            .filter(is_near)
            .map(|whole| strsim::osa_distance(&bare(whole), &self.bare));
        match edits.min() {
            Some(0) => 1.,
            Some(1) if self.typos > 0 => 1. - TYPO / self.bare.len() as f32,
            _ => aligned,
        }
    }

    pub fn aligned_with(&mut self, text: &[u8]) -> f32 {
        let Some(found) = self.matcher.match_one(decomposed(text), 0) else { return 0. };
        let best = self.bare.chars().count() as f32 * f32::from(Scoring::default().match_score);
        INSIDE * (f32::from(found.score) / (best + f32::from(WORD_START_BONUS))).min(1.)
    }

    /// How many letters at its end, after some others, are the start of this name.
    pub fn letters_into(&self, name: &[u8]) -> usize {
        let mut tails = (1..self.bare.len()).map(|at| &self.bare.as_bytes()[at..]);
        tails
            .find(|tail| bare_bytes(name).take(tail.len()).eq(tail.iter().copied()))
            .map_or(0, <[u8]>::len)
    }

    /// The bytes of a decomposed text that it matches.
    pub fn bytes_in(&mut self, text: &str) -> impl Iterator<Item = usize> {
        let found = self.matcher.match_one_indices(text, 0);
        found.into_iter().flat_map(|found| found.indices).map(|at| at as usize)
    }
}
