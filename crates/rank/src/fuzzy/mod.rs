//! Scores paths against a half-remembered name.
//!
//! Each word of the query must match the file's name, one of its folders, or the path from a folder into the
//! name. A path's score depends on no other path, but paths that come in order cost least.

mod spelling;
mod word;

use std::ops::Range;

use bstr::ByteSlice;
use unicode_normalization::UnicodeNormalization;

use crate::words::stem_of;
pub use spelling::key_of;
use spelling::{bare_bytes, decomposed, letters_of};
use word::Word;

/// Further words are ignored.
const MAX_WORDS: usize = 16;
/// Below this quality, a match is letters strewn over a name.
const LEAST_QUALITY: f32 = 0.55;
/// Below this, it is no longer nearly the same word.
const CLOSE_QUALITY: f32 = 0.78;
/// What a word counts in a folder's name, and what part of that is for being all of it.
const IN_FOLDER: f32 = 0.92;
const WHOLE_FOLDER: f32 = 0.1;
/// What a file gains by a name that is made of the query's words alone, and by their being as typed.
const WHOLE_NAME: f32 = 0.6;
const AS_TYPED: f32 = 0.02;

/// What tells, with a name's key, whether a file in some folder may match.
#[derive(Clone, Copy, Default)]
pub struct FolderKey {
    letters: u64,
    /// A bit for each word that matches it or a folder above it.
    words: u16,
}

/// One of the folders on the way to the last path.
#[derive(Clone, Default)]
struct Level {
    end: usize,
    key: FolderKey,
    /// For each word, its best quality so far, and the level that has it.
    best: [(f32, u16); MAX_WORDS],
}

#[derive(Clone)]
pub struct Fuzzy {
    words: Vec<Word>,
    least_quality: f32,
    folder: Vec<u8>,
    /// The first is the top, which has no name.
    levels: Vec<Level>,
}

impl Fuzzy {
    /// None if the query has nothing but separators.
    pub fn new(query: &str, only_close: bool) -> Option<Fuzzy> {
        let query = decomposed(query.as_bytes());
        let words = query.split(|it: char| it.is_whitespace() || "/\\*".contains(it));
        let words: Vec<_> = words.filter_map(Word::new).take(MAX_WORDS).collect();
        let least_quality = if only_close { CLOSE_QUALITY } else { LEAST_QUALITY };
        let levels = vec![Level::default()];
        (!words.is_empty()).then_some(Fuzzy { words, least_quality, folder: Vec::new(), levels })
    }

    /// `folder` is empty, or ends in a slash.
    fn enter(&mut self, folder: &[u8]) -> FolderKey {
        let shared =
            folder.iter().zip(&self.folder).take_while(|(one, other)| one == other).count();
        self.levels.truncate(self.levels.iter().take_while(|level| level.end <= shared).count());
        self.folder.truncate(shared);
        self.folder.extend(&folder[shared..]);
        let start = self.level().end;
        for name in folder[start..].split_inclusive(|&byte| byte == b'/') {
            let (mut level, letters) = (self.level().clone(), letters_of(name));
            (level.end, level.key.letters) = (level.end + name.len(), level.key.letters | letters);
            let name = &name[..name.len() - 1];
            for (number, word) in
                self.words.iter_mut().enumerate().filter(|(_, word)| word.may_be_in(letters))
            {
                let cover = (word.bare.len() as f32 / bare_bytes(name).count() as f32).min(1.);
                let quality = word.quality_in(name, name);
                let counted = IN_FOLDER * quality * (1. - WHOLE_FOLDER * (1. - cover));
                if quality >= self.least_quality && counted >= level.best[number].0 {
                    level.best[number] = (counted, self.levels.len() as u16);
                    level.key.words |= 1 << number;
                }
            }
            self.levels.push(level);
        }
        self.level().key
    }

    /// That of a folder in `parent`, given the key of its name.
    #[inline]
    pub fn folder_key<'a>(
        &mut self,
        parent: FolderKey,
        key: u64,
        name: impl Fn() -> &'a [u8],
    ) -> FolderKey {
        let mut words = parent.words;
        for (number, word) in self.words.iter_mut().enumerate() {
            let is_in =
                word.may_be_in(key) && word.quality_in(name(), name()) >= self.least_quality;
            words |= u16::from(is_in) << number;
        }
        FolderKey { letters: parent.letters | key, words }
    }

    /// False only for a file that has no score. It has no branch, as it runs for every file.
    #[inline]
    pub fn may_match(&self, key: u64, folder: FolderKey) -> bool {
        self.words.iter().enumerate().fold(true, |all, (number, word)| {
            all & (word.may_be_in(key)
                | (folder.words >> number & 1 == 1)
                | word.may_run_into(key, folder.letters))
        })
    }

    /// Above 0, and higher is better.
    pub fn score(&mut self, path: &[u8]) -> Option<f32> {
        self.align(path, |_, _| {})
    }

    /// The characters of the path that match, counted in UTF-16 units.
    pub fn positions(&mut self, path: &[u8]) -> Vec<u32> {
        let mut bytes = Vec::new();
        self.align(path, |word, part| {
            let start = decomposed(&path[..part.start]).len();
            bytes.extend(word.bytes_in(&decomposed(&path[part])).map(|at| start + at));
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

    fn level(&self) -> &Level {
        self.levels.last().expect("the top is never left")
    }

    /// Tells `placed` the part of the path that each word matches best.
    fn align(
        &mut self,
        path: &[u8],
        mut placed: impl FnMut(&mut Word, Range<usize>),
    ) -> Option<f32> {
        let stem = stem_of(path);
        let (start, name, stem) = (stem.start, &path[stem.start..], &path[stem]);
        let (folder, key) = (self.enter(&path[..start]), key_of(name));
        if !self.may_match(key, folder) {
            return None;
        }
        let in_folders = self.level().best;
        let (mut total, mut letters, mut in_name, mut letters_in_name, mut as_typed) =
            (0., 0., 0., 0, 0.);
        for (word, (in_folder, level)) in self.words.iter_mut().zip(in_folders) {
            let own = if word.may_be_in(key) { word.quality_in(name, stem) } else { 0. };
            let tail = if own < 1. && word.may_run_into(key, folder.letters) {
                word.letters_into(name)
            } else {
                0
            };
            let across = if tail > 1 { IN_FOLDER * word.aligned_with(path) } else { 0. };
            let (quality, part, share) =
                if own >= self.least_quality && own >= in_folder.max(across) {
                    (own, start..path.len(), word.bare.len())
                } else if across >= self.least_quality && across > in_folder {
                    (across, 0..path.len(), tail)
                } else if in_folder > 0. {
                    let level = usize::from(level);
                    (in_folder, self.levels[level - 1].end..self.levels[level].end, 0)
                } else {
                    return None;
                };
            placed(word, part);
            let length = word.bare.len() as f32;
            (total, letters) = (total + quality * length, letters + length);
            (in_name, letters_in_name) =
                (in_name + quality * share as f32, letters_in_name + share);
            as_typed += if name.contains_str(&word.typed) { AS_TYPED } else { 0. };
        }
        let has_extension =
            self.words.iter().any(|word| word.typed.rfind('.').is_some_and(|dot| dot > 0));
        let length = bare_bytes(if has_extension { name } else { stem }).count();
        let cover = in_name / length.max(letters_in_name).max(1) as f32;
        Some(total / letters + WHOLE_NAME * cover + as_typed / self.words.len() as f32)
    }
}
