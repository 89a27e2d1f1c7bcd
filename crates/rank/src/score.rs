//! Weighs the evidence of all files against each other.
//!
//! A score is a weighted sum of signals. The weights were fitted as a softmax over the files of each query,
//! so a difference of 1 stands for odds of about e to 1. Equal evidence in equal order gives equal scores.

use crate::evidence::{Evidence, Ranker};
use crate::query::Kind;
use crate::role::Role;

/// The signals that sum over terms, and their weights.
const WORDS: usize = 0;
const PAIRS: usize = 1;
const NAMES: usize = 2;
const DEFINED: usize = 3;
const PATH: usize = 4;
const WEIGHTS: [f32; 5] = [1.8, 1.4, 2.1, 3.4, 3.0];

const PASSAGE: f32 = 1.8;
/// A report holds many words, so a name that is made of them says less.
const COVER: f32 = 2.5;
const COVER_IN_REPORT: f32 = 1.1;
const NAMED: f32 = 1.2;
/// For each factor of e in a file's size, within these bounds. More code answers more questions.
const SIZE: f32 = 0.55;
const SIZES: (f32, f32) = (500., 120_000.);

/// BM25's constants. The usual length is fixed, so that it does not depend on which files were read.
const K1: f32 = 2.5;
const B: f32 = 0.7;
const USUAL_BYTES: f32 = 10_000.;

pub(crate) fn prior(role: Role) -> f32 {
    match role {
        Role::Source => 3.5,
        Role::Aside => 1.9,
        Role::Test => 1.1,
        Role::Text => 0.,
    }
}

/// BM25's worth of `count` occurrences in a file of this size, from 0 to 1.
pub(crate) fn saturated(count: f32, bytes: usize) -> f32 {
    count / (count + K1 * (1. - B + B * bytes as f32 / USUAL_BYTES))
}

pub(crate) fn rarity(holders: f32, all: f32) -> f32 {
    (1. + ((all - holders).max(0.) + 0.5) / (holders + 0.5)).ln()
}

/// What each term is worth in one tree.
pub struct Scorer<'a> {
    pub(crate) ranker: &'a Ranker,
    pub(crate) worth: Vec<f32>,
    /// What brings each signal to a range that is the same for every query.
    scales: [f32; 5],
}

impl<'a> Scorer<'a> {
    /// `found` has the evidence of each file that was read, with how many of the tree's `files` it stands for.
    pub fn new<'e>(
        ranker: &'a Ranker,
        found: impl Iterator<Item = (&'e Evidence, f32)> + Clone,
        files: usize,
    ) -> Scorer<'a> {
        let terms = &ranker.query.terms;
        let mut holders = vec![0.; terms.len()];
        for (evidence, stands_for) in found.clone() {
            for count in &evidence.counts {
                holders[usize::from(count.term)] += count.in_text.min(1.) * stands_for;
            }
        }
        let worth = terms
            .iter()
            .zip(holders)
            .map(|(term, holders)| term.weight * rarity(holders, files as f32));
        let mut scorer = Scorer { ranker, worth: worth.collect(), scales: [1.; 5] };
        let best = found.fold([1e-6f32; 5], |best, (evidence, _)| {
            let signals = scorer.signals(evidence);
            std::array::from_fn(|signal| best[signal].max(signals[signal]))
        });
        // Dividing by a signal's own best alone would make much of one that is weak everywhere.
        scorer.scales = best.map(|own| (own * own.max(best[WORDS])).sqrt().recip());
        scorer
    }

    fn signals(&self, evidence: &Evidence) -> [f32; 5] {
        let mut signals = [0.; 5];
        for count in &evidence.counts {
            let term = usize::from(count.term);
            let signal = match self.ranker.query.terms[term].kind {
                Kind::Word(_) | Kind::Foreign(_) => WORDS,
                Kind::Pair(..) => PAIRS,
                Kind::Name(_) => NAMES,
            };
            signals[signal] += self.worth[term] * saturated(count.in_text, evidence.bytes);
            signals[DEFINED] += self.worth[term] * count.defined;
            signals[PATH] += self.worth[term] * count.in_path;
        }
        signals
    }

    /// A file's score, but for its best passage.
    pub fn score(&self, evidence: &Evidence) -> f32 {
        let signals = self.signals(evidence).into_iter().zip(self.scales).zip(WEIGHTS);
        let cover = if self.ranker.query.is_report { COVER_IN_REPORT } else { COVER };
        let size = (evidence.bytes as f32 + SIZES.0).min(SIZES.1) / SIZES.0;
        signals.map(|((signal, scale), weight)| signal * scale * weight).sum::<f32>()
            + cover * evidence.cover
            + NAMED * evidence.named
            + SIZE * size.ln()
            + prior(evidence.role)
    }

    /// What a passage with this worth of words adds to its file's score.
    pub(crate) fn passage_score(&self, worth: f32) -> f32 {
        PASSAGE * worth * self.scales[WORDS]
    }
}
