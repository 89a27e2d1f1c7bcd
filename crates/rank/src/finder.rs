//! Finds a query's terms in a text, in one pass whose speed hardly depends on how many they are.
//!
//! A table of the terms' first three letters dismisses most words with one look-up. It does not score.

use aho_corasick::AhoCorasick;
use foldhash::HashMap;

use crate::english::forms_of;
use crate::query::{Kind, Term};
use crate::words;

const LONGEST_WORD: usize = 64;
/// The most bytes between the words of a pair.
const PAIR_GAP: usize = 4;
/// The strength of a name in another casing, and of a word cut short, such as `config` or `auth`.
const OTHER_CASING: f32 = 0.25;
const ABBREVIATED: f32 = 0.4;
const SHORTEST_ABBREVIATION: usize = 4;

#[derive(Clone, Copy)]
pub struct Occurrence {
    pub term: usize,
    pub at: usize,
    /// 1 for the term as it was typed, and less for another form of it.
    pub strength: f32,
}

pub struct Finder {
    openings: Box<[bool; 1 << 15]>,
    /// The terms that a word in lower case stands for, with its strength as each.
    forms: HashMap<Vec<u8>, Vec<(usize, f32)>>,
    /// By the terms of its words, the lower first.
    pairs: HashMap<(usize, usize), usize>,
    /// By the folded name, with its spelling.
    names: HashMap<Vec<u8>, (usize, String)>,
    foreign: Option<(AhoCorasick, Vec<usize>)>,
}

/// The low five bits of a letter are the same in both cases.
#[inline(always)]
fn opening(bytes: [u8; 3]) -> usize {
    bytes.iter().fold(0, |key, byte| key << 5 | usize::from(byte & 31))
}

impl Finder {
    pub fn new(terms: &[Term]) -> Finder {
        let mut finder = Finder {
            openings: Box::new([false; 1 << 15]),
            forms: HashMap::default(),
            pairs: HashMap::default(),
            names: HashMap::default(),
            foreign: None,
        };
        let (mut literals, mut owners) = (Vec::new(), Vec::new());
        let word = |root: &String| {
            terms.iter().position(|it| matches!(&it.kind, Kind::Word(own) if own == root))
        };
        for (number, term @ Term { kind, spelling, .. }) in terms.iter().enumerate() {
            match kind {
                Kind::Word(root) => finder.add_word(number, root, spelling),
                Kind::Pair(first, second) => {
                    let words = word(first).zip(word(second));
                    finder.pairs.extend(words.map(|(a, b)| ((a.min(b), a.max(b)), number)));
                }
                Kind::Name(name) => {
                    finder.open(name.as_bytes());
                    // A short first word may be followed by a separator.
                    for first in words::split(spelling.as_bytes()).into_iter().take(1) {
                        finder.open(&[&spelling.as_bytes()[first], b"_"].concat());
                    }
                    finder.names.insert(
                        name.bytes().take(LONGEST_WORD).collect(),
                        (number, spelling.clone()),
                    );
                }
                Kind::Foreign(_) => {
                    let casings = term.casings();
                    owners.extend(casings.iter().map(|_| number));
                    literals.extend(casings);
                }
            }
        }
        finder.foreign = (!literals.is_empty())
            .then(|| AhoCorasick::new(literals).ok())
            .flatten()
            .zip(Some(owners));
        finder
    }

    fn add_word(&mut self, term: usize, root: &str, typed: &str) {
        let inflected = forms_of(root).into_iter().map(|form| (form, 1.));
        let shortened = (SHORTEST_ABBREVIATION..root.len())
            .map(|length| (root[..length].to_owned(), ABBREVIATED));
        for (form, strength) in
            [(typed.to_owned(), 1.)].into_iter().chain(inflected).chain(shortened)
        {
            self.open(form.as_bytes());
            let terms = self.forms.entry(form.into()).or_default();
            if terms.iter().all(|&(other, _)| other != term) {
                terms.push((term, strength));
            }
        }
    }

    fn open(&mut self, word: &[u8]) {
        let padded = |filler| opening(std::array::from_fn(|at| *word.get(at).unwrap_or(&filler)));
        self.openings[padded(0)..=padded(31)].fill(true);
    }

    /// Visits them in the order of the text, but for those outside ASCII, which come last.
    pub fn find(&self, text: &[u8], mut visit: impl FnMut(Occurrence)) {
        let mut cursor = Cursor { last: &[], last_end: 0, identifier_end: 0 };
        words::for_each_start(
            text,
            #[inline(always)]
            |start| {
                let bytes = text[start..]
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(|| [text[start], text[text.len() - 1], 0]);
                if self.openings[opening(bytes)] {
                    self.look_at(text, start, &mut cursor, &mut visit);
                }
            },
        );
        if let Some((literals, owners)) = self.foreign.as_ref().filter(|_| !text.is_ascii()) {
            for found in literals.find_overlapping_iter(text) {
                visit(Occurrence {
                    term: owners[found.pattern()],
                    at: found.start(),
                    strength: 1.,
                });
            }
        }
    }

    #[inline(never)]
    fn look_at<'a>(
        &'a self,
        text: &[u8],
        at: usize,
        cursor: &mut Cursor<'a>,
        visit: &mut impl FnMut(Occurrence),
    ) {
        let mut buffer = [0; LONGEST_WORD];
        if at >= cursor.identifier_end {
            let identifier = words::identifier_around(text, at);
            cursor.identifier_end = identifier.end;
            let identifier = &text[identifier];
            if let Some((term, typed)) = self.names.get(folded(identifier, &mut buffer)) {
                let strength = if typed.as_bytes() == identifier { 1. } else { OTHER_CASING };
                visit(Occurrence { term: *term, at, strength });
            }
        }
        let end = words::end_of(text, at);
        let Some(terms) = self.forms.get(folded(&text[at..end], &mut buffer)) else { return };
        let last = if at - cursor.last_end <= PAIR_GAP { cursor.last } else { &[] };
        for &(term, strength) in terms {
            visit(Occurrence { term, at, strength });
            for &(first, first_strength) in last {
                if let Some(&pair) = self.pairs.get(&(first.min(term), first.max(term))) {
                    visit(Occurrence { term: pair, at, strength: strength * first_strength });
                }
            }
        }
        (cursor.last, cursor.last_end) = (terms, end);
    }
}

struct Cursor<'a> {
    /// The terms of the last word that had any.
    last: &'a [(usize, f32)],
    last_end: usize,
    identifier_end: usize,
}

fn folded<'a>(text: &[u8], buffer: &'a mut [u8; LONGEST_WORD]) -> &'a [u8] {
    let length = buffer.iter_mut().zip(words::fold(text)).map(|(slot, byte)| *slot = byte).count();
    &buffer[..length]
}
