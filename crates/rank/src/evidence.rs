//! What one file shows of a query, in its text and in its path.
//!
//! Evidence depends on nothing but the query and that file, so files can be read in any order.

use aho_corasick::AhoCorasick;

use crate::finder::{Finder, Occurrence};
use crate::heads::is_defined_at;
use crate::query::{Kind, Query};
use crate::role::Role;
use crate::words;

/// The strength of a word that is only part of a file's name, such as `encoded` in `urlencoded`.
const EMBEDDED: f32 = 0.7;
/// What a word counts in a file's name, against 1 in a folder's. The name also counts by its `cover`.
const IN_NAME: f32 = 0.3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub term: u16,
    pub in_text: f32,
    /// The strength of the best definition of it.
    pub defined: f32,
    pub in_path: f32,
}

pub struct Evidence {
    pub(crate) counts: Vec<Count>,
    pub(crate) bytes: usize,
    /// The share of the file's name that is made of the query's words.
    pub(crate) cover: f32,
    pub(crate) role: Role,
    pub(crate) named: f32,
}

/// A query, ready to be looked for.
pub struct Ranker {
    pub(crate) query: Query,
    pub(crate) finder: Finder,
    /// The roots of its words, with their terms.
    roots: Option<(AhoCorasick, Vec<usize>)>,
}

impl Ranker {
    /// None if the text has no letter or digit to look for.
    pub fn new(text: &str) -> Option<Ranker> {
        let query = Query::new(text);
        let (terms, roots): (Vec<_>, Vec<_>) = (query.terms.iter().enumerate())
            .filter_map(|(number, term)| match &term.kind {
                Kind::Word(root) if root.len() >= 3 => Some((number, root)),
                _ => None,
            })
            .unzip();
        let roots =
            AhoCorasick::builder().ascii_case_insensitive(true).build(roots).ok().zip(Some(terms));
        (!query.terms.is_empty()).then(|| Ranker {
            finder: Finder::new(&query.terms),
            query,
            roots,
        })
    }

    /// None if neither the text nor the path has any of the query.
    pub fn evidence(&self, path: &[u8], text: &[u8]) -> Option<Evidence> {
        let mut counts = vec![Count::default(); self.query.terms.len()];
        self.finder.find(text, |Occurrence { term, at, strength }| {
            let count = &mut counts[term];
            count.in_text += strength;
            let is_name = matches!(self.query.terms[term].kind, Kind::Name(_));
            if is_name && strength > count.defined && is_defined_at(text, at) {
                count.defined = strength;
            }
        });
        let is_in_text = counts.iter().any(|count| count.in_text > 0.);
        let cover = self.read_path(path, &mut counts);
        let named = self.query.mentions.of(path).strength;
        // A part of a name is too little by itself.
        if !is_in_text && cover < 0.5 && named == 0. {
            return None;
        }
        let counts = (0..).zip(counts).filter(|(_, count)| count.in_text + count.in_path > 0.);
        let counts = counts.map(|(term, count)| Count { term, ..count }).collect();
        Some(Evidence { counts, bytes: text.len(), cover, role: self.role_of(path, text), named })
    }

    pub(crate) fn role_of(&self, path: &[u8], text: &[u8]) -> Role {
        Some(Role::of(path, text))
            .filter(|role| !self.query.roles.contains(role))
            .unwrap_or(Role::Source)
    }

    /// Notes the words in the path, and returns the share of the file's name that they cover.
    fn read_path(&self, path: &[u8], counts: &mut [Count]) -> f32 {
        let stem = words::stem_of(path);
        let (path, name) = (&path[..stem.end], &path[stem.clone()]);
        let mut covered = vec![0f32; path.len()];
        let mut note = |term: usize, at: usize, end: usize, strength: f32| {
            let share = if at >= stem.start { IN_NAME } else { 1. };
            counts[term].in_path = counts[term].in_path.max(strength * share);
            let weight = strength * self.query.terms[term].weight.min(1.);
            covered[at..end].iter_mut().for_each(|byte| *byte = byte.max(weight));
        };
        self.finder.find(path, |Occurrence { term, at, strength }| {
            match &self.query.terms[term].kind {
                // Names are abbreviated more often than text is.
                Kind::Word(_) => note(term, at, words::end_of(path, at), strength.sqrt()),
                Kind::Foreign(word) => note(term, at, path.len().min(at + word.len()), strength),
                _ => {}
            }
        });
        if let Some((roots, terms)) = &self.roots {
            for found in roots.find_overlapping_iter(name) {
                note(
                    terms[found.pattern()],
                    stem.start + found.start(),
                    stem.start + found.end(),
                    EMBEDDED,
                );
            }
        }
        let letters = name.iter().filter(|byte| !byte.is_ascii_punctuation()).count();
        covered[stem].iter().sum::<f32>() / letters.max(1) as f32
    }
}
