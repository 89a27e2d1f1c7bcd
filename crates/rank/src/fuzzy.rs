//! Scores paths against a half-remembered name.
//!
//! Each word of the query must match the file's name, its folder, or the path across both. `frizbee` aligns
//! them. A path's score depends on no other path.

use std::borrow::Cow;

use bstr::ByteSlice;
use frizbee::{CaseMatching, Config, Matcher, Scoring};
use unicode_normalization::UnicodeNormalization;

/// A shorter word with a typo would match almost anything.
const TYPO_FROM_LETTERS: usize = 4;
/// The quality of a match runs from 0 to 1. Below this, it is letters strewn over a path.
const LEAST_QUALITY: f32 = 0.55;
/// Below this, it is no longer nearly the same word.
const CLOSE_QUALITY: f32 = 0.78;
const ONE_TYPO: f32 = 0.88;
/// What a word counts outside the file's name.
const IN_FOLDER: f32 = 0.9;
const ACROSS: f32 = 0.92;
/// What a name gains by being made of the query's words alone, and by being spelled as typed.
const WHOLE_NAME: f32 = 0.6;
const AS_TYPED: f32 = 0.02;

#[derive(Clone)]
struct Word {
    typed: String,
    /// Without separators, and in lower case.
    bare: String,
    letters: u64,
    typos: u32,
    tolerant: Matcher,
    strict: Matcher,
    /// Its quality in the last folder, once that was needed.
    in_folder: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Name,
    Folder,
    Across,
}

#[derive(Clone)]
pub struct Fuzzy {
    words: Vec<Word>,
    least_quality: f32,
    /// Paths come folder by folder.
    folder: Vec<u8>,
    folder_letters: u64,
}

impl Fuzzy {
    /// None if the query has nothing but separators.
    pub fn new(query: &str, only_close: bool) -> Option<Fuzzy> {
        let query = decomposed(query.as_bytes());
        let words = query.split(|it: char| it.is_whitespace() || "/\\*".contains(it));
        let words: Vec<_> = words.filter_map(Word::new).collect();
        let least_quality = if only_close { CLOSE_QUALITY } else { LEAST_QUALITY };
        (!words.is_empty()).then_some(Fuzzy {
            words,
            least_quality,
            folder: Vec::new(),
            folder_letters: 0,
        })
    }

    /// Above 0, and higher is better.
    #[inline]
    pub fn score(&mut self, path: &[u8]) -> Option<f32> {
        let (name, letters) = self.enter(path);
        let may_match = |word: &Word| word.lacks(letters[0] | letters[1]) <= word.typos;
        self.words.iter().all(may_match).then(|| self.align(name, letters, |_, _| {}))?
    }

    /// Gives the file's name, and the letters of that and of its folder.
    #[inline]
    fn enter<'a>(&mut self, path: &'a [u8]) -> (&'a [u8], [u64; 2]) {
        let (mut start, mut letters) = (path.len(), 0);
        while start > 0 && path[start - 1] != b'/' {
            start -= 1;
            letters |= LETTER_BITS[usize::from(path[start])];
        }
        let (folder, name) = path.split_at(start);
        if folder != self.folder {
            folder.clone_into(&mut self.folder);
            self.folder_letters = letters_of(folder);
            self.words.iter_mut().for_each(|word| word.in_folder = None);
        }
        (name, [letters, self.folder_letters])
    }

    /// The characters of the path that match, counted in UTF-16 units.
    pub fn positions(&mut self, path: &[u8]) -> Vec<u32> {
        let (name, letters) = self.enter(path);
        let whole = decomposed(path);
        let name_start = whole.len() - decomposed(name).len();
        let mut bytes = Vec::new();
        self.align(name, letters, |word, place| {
            let (matcher, range) = match place {
                Place::Name => (&mut word.tolerant, name_start..whole.len()),
                Place::Folder => (&mut word.tolerant, 0..name_start),
                Place::Across => (&mut word.strict, 0..whole.len()),
            };
            let found = matcher.match_one_indices(&whole[range.clone()], 0);
            bytes.extend(
                found.into_iter().flat_map(|it| it.indices).map(|at| range.start + at as usize),
            );
        });
        let (mut positions, mut byte, mut unit) = (Vec::new(), 0, 0);
        for letter in path.chars() {
            let end = byte + letter.nfd().map(char::len_utf8).sum::<usize>();
            if bytes.iter().any(|at| (byte..end).contains(at)) {
                positions.push(unit);
            }
            (byte, unit) = (end, unit + letter.len_utf16() as u32);
        }
        positions
    }

    fn align(
        &mut self,
        name: &[u8],
        letters: [u64; 2],
        mut placed: impl FnMut(&mut Word, Place),
    ) -> Option<f32> {
        let (mut total, mut length, mut in_name, mut named, mut as_typed) = (0., 0., 0., 0., 0.);
        for word in &mut self.words {
            let (quality, place) = word.place(&self.folder, name, letters);
            if quality < self.least_quality {
                return None;
            }
            placed(word, place);
            let size = word.bare.len() as f32;
            (total, length) = (total + quality * size, length + size);
            let share = match place {
                Place::Name => size,
                Place::Across => word.ends_with_name(name),
                Place::Folder => 0.,
            };
            (in_name, named) = (in_name + quality * share, named + share);
            as_typed += if name.contains_str(&word.typed) { AS_TYPED } else { 0. };
        }
        let cover = |part: &[u8]| in_name / (bare_length(part) as f32).max(named).max(1.);
        let has_extension = self.words.iter().any(|word| word.typed.contains('.'));
        let cover = cover(if has_extension { name } else { stem(name) });
        Some(total / length + WHOLE_NAME * cover + as_typed / self.words.len() as f32)
    }
}

impl Word {
    fn new(typed: &str) -> Option<Word> {
        let bare = bare(typed.as_bytes());
        let typos = u16::from(bare.chars().count() >= TYPO_FROM_LETTERS);
        let scoring = Scoring {
            prefix_bonus: 4,
            matching_case_bonus: 0,
            exact_match_bonus: 0,
            ..Scoring::default()
        };
        let config = Config { casing: CaseMatching::Ignore, scoring, ..Config::default() };
        let matcher = |typos| Matcher::new(bare.as_str(), &config.clone().max_typos(Some(typos)));
        (!bare.is_empty()).then(|| Word {
            typed: typed.to_owned(),
            letters: letters_of(&bare.bytes().filter(u8::is_ascii).collect::<Vec<_>>()),
            typos: typos.into(),
            tolerant: matcher(typos),
            strict: matcher(0),
            in_folder: None,
            bare: bare.clone(),
        })
    }

    fn lacks(&self, letters: u64) -> u32 {
        (self.letters & !letters).count_ones()
    }

    /// Where it matches best, and how well.
    fn place(
        &mut self,
        folder: &[u8],
        name: &[u8],
        [of_name, of_folder]: [u64; 2],
    ) -> (f32, Place) {
        let mut best = (0., Place::Name);
        if self.lacks(of_name) <= self.typos {
            best.0 = self.quality(name, || [stem(name), name].into_iter());
        }
        if self.in_folder.is_none() {
            let may_match = self.lacks(of_folder) <= self.typos;
            self.in_folder =
                Some(if may_match { self.quality(folder, || folder.split_str("/")) } else { 0. });
        }
        if let Some(quality) = self.in_folder.map(|it| it * IN_FOLDER).filter(|&it| it > best.0) {
            best = (quality, Place::Folder);
        }
        if best.0 < ONE_TYPO && self.lacks(of_name | of_folder) == 0 && self.reaches(name) {
            let found = self.strict.match_one(decomposed(&[folder, name].concat()), 0);
            let quality = found.map_or(0., |found| ACROSS * self.share_of_best(found.score));
            if quality > best.0 {
                best = (quality, Place::Across);
            }
        }
        best
    }

    /// A match is only as good as it can be where the word is one of the text's `wholes`.
    fn quality<'a, I: Iterator<Item = &'a [u8]>>(
        &mut self,
        text: &[u8],
        wholes: impl Fn() -> I,
    ) -> f32 {
        let Some(found) = self.tolerant.match_one(decomposed(text), 0) else { return 0. };
        let near = wholes().filter(|whole| bare_length(whole).abs_diff(self.bare.len()) <= 2);
        let edits = near.map(|whole| strsim::osa_distance(&bare(whole), &self.bare)).min();
        match edits {
            Some(0) => 1.,
            Some(1) if self.typos > 0 => ONE_TYPO,
            _ => 0.95 * self.share_of_best(found.score),
        }
    }

    fn share_of_best(&self, score: u16) -> f32 {
        let best =
            self.bare.chars().count() as f32 * f32::from(Scoring::default().match_score) + 4.;
        (f32::from(score) / best).min(1.)
    }

    /// Whether it may run from a folder into the start of this name.
    fn reaches(&self, name: &[u8]) -> bool {
        let start = name.iter().filter(|byte| !is_separator(byte)).map(u8::to_ascii_lowercase);
        let mut tails =
            (1..self.bare.len().saturating_sub(1)).map(|at| &self.bare.as_bytes()[at..]);
        tails.any(|tail| tail.iter().copied().take(3).eq(start.clone().take(tail.len().min(3))))
    }

    /// How many letters at its end are the start of this name.
    fn ends_with_name(&self, name: &[u8]) -> f32 {
        let name = bare(name);
        let mut tails = self.bare.char_indices().map(|(at, _)| &self.bare[at..]);
        tails.find(|tail| name.starts_with(tail)).map_or(0., |tail| tail.len() as f32)
    }
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'_' | b'-' | b'.' | b' ')
}

fn bare(text: &[u8]) -> String {
    let mut bare = decomposed(text).to_lowercase();
    bare.retain(|letter| !u8::try_from(letter).is_ok_and(|byte| is_separator(&byte)));
    bare
}

fn bare_length(text: &[u8]) -> usize {
    text.iter().filter(|byte| !is_separator(byte)).count()
}

fn stem(name: &[u8]) -> &[u8] {
    &name[crate::words::stem_of(name)]
}

/// An accent is a character of its own, so `café` is the same however it was stored, and `cafe` finds it.
fn decomposed(text: &[u8]) -> Cow<'_, str> {
    let text = text.to_str_lossy();
    if text.is_ascii() { text } else { text.nfd().collect() }
}

/// A set of bytes, in which case is ignored. A byte outside ASCII may stand for any letter.
fn letters_of(text: &[u8]) -> u64 {
    text.iter().fold(0, |set, &byte| set | LETTER_BITS[usize::from(byte)])
}

const LETTER_BITS: [u64; 256] = {
    let (mut bits, mut byte) = ([u64::MAX; 256], 0u8);
    while byte < 128 {
        bits[byte as usize] = 1 << (byte % 32 + if byte.is_ascii_alphabetic() { 0 } else { 32 });
        byte += 1;
    }
    bits
};
