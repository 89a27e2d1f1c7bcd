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
/// The strength of a name in another casing, if it has several words and if it has one.
const OTHER_CASING: f32 = 0.7;
const OTHER_CASE: f32 = 0.25;
/// The strength of a word cut short, such as `config` or `auth`.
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
    /// For each three letters: `NAME` if a name starts so, and the `length_bit` of each word that does.
    openings: Box<[u8; 1 << 15]>,
    /// The terms that a word in lower case stands for, with its strength as each.
    forms: HashMap<Vec<u8>, Vec<(usize, f32)>>,
    /// By the terms of its words, the lower first.
    pairs: HashMap<(usize, usize), usize>,
    /// By the folded name, with its spelling and its strength in any other.
    names: HashMap<Vec<u8>, (usize, String, f32)>,
    foreign: Option<(AhoCorasick, Vec<usize>)>,
}

/// The low five bits of a letter are the same in both cases.
#[inline(always)]
fn opening(bytes: [u8; 3]) -> usize {
    bytes.iter().fold(0, |key, byte| key << 5 | usize::from(byte & 31))
}

const NAME: u8 = 1 << 7;

#[inline(always)]
fn length_bit(length: usize) -> u8 {
    1 << (length % 7)
}

impl Finder {
    pub fn new(terms: &[Term]) -> Finder {
        let mut finder = Finder {
            openings: Box::new([0; 1 << 15]),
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
                    finder.open(name.as_bytes(), NAME);
                    // A short first word may be followed by a separator.
                    for first in words::split(spelling.as_bytes()).into_iter().take(1) {
                        finder.open(&[&spelling.as_bytes()[first], b"_"].concat(), NAME);
                    }
                    finder.names.insert(
                        name.bytes().take(LONGEST_WORD).collect(),
                        (
                            number,
                            spelling.clone(),
                            if words::split(spelling.as_bytes()).len() > 1 {
                                OTHER_CASING
                            } else {
                                OTHER_CASE
                            },
                        ),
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
            self.open(form.as_bytes(), length_bit(form.len()));
            let terms = self.forms.entry(form.into()).or_default();
            if terms.iter().all(|&(other, _)| other != term) {
                terms.push((term, strength));
            }
        }
    }

    fn open(&mut self, word: &[u8], bit: u8) {
        let padded = |filler| opening(std::array::from_fn(|at| *word.get(at).unwrap_or(&filler)));
        self.openings[padded(0)..=padded(31)].iter_mut().for_each(|bits| *bits |= bit);
    }

    /// Visits them in the order of the text, but for those outside ASCII, which come last.
    pub fn find(&self, text: &[u8], mut visit: impl FnMut(Occurrence)) {
        let mut cursor = Cursor { last: &[], last_end: 0 };
        words::for_each_start(
            text,
            #[inline(always)]
            |start| {
                let bytes = text[start..]
                    .first_chunk()
                    .copied()
                    .unwrap_or_else(|| [text[start], text[text.len() - 1], 0]);
                let bits = self.openings[opening(bytes)];
                if bits != 0 {
                    self.look_at(text, start, bits, &mut cursor, &mut visit);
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
        bits: u8,
        cursor: &mut Cursor<'a>,
        visit: &mut impl FnMut(Occurrence),
    ) {
        let mut buffer = [0; LONGEST_WORD];
        let is_first = || {
            !text[..at].iter().rfind(|&&byte| byte != b'_').is_some_and(u8::is_ascii_alphanumeric)
        };
        if bits & NAME != 0 && is_first() {
            let identifier = &text[words::identifier_around(text, at)];
            if let Some((term, typed, in_other_casing)) =
                self.names.get(folded(identifier, &mut buffer))
            {
                let strength = if typed.as_bytes() == identifier { 1. } else { *in_other_casing };
                visit(Occurrence { term: *term, at, strength });
            }
        }
        let end = words::end_of(text, at);
        if bits & length_bit(end - at) == 0 {
            return;
        }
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
}

fn folded<'a>(text: &[u8], buffer: &'a mut [u8; LONGEST_WORD]) -> &'a [u8] {
    let length = buffer.iter_mut().zip(words::fold(text)).map(|(slot, byte)| *slot = byte).count();
    &buffer[..length]
}
