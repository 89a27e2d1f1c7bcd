//! Finds many literals, or long ones, in any case: it folds them and the text to one case, and searches
//! that. A regex would need a class for each letter, and a state that holds every literal.
//!
//! Invariant: two characters fold alike exactly when a regex that ignores case takes one for the other.
//! Folding keeps word characters and line breaks what they are, so whole words and lines carry over.

use std::ops::Range;

use bstr::{ByteSlice, ByteVec};
use foldhash::{HashMap, HashSet};

use super::extent::Extent;
use super::literal::Literal;
use super::literal_set::LiteralSet;
use super::meter::Meter;
use super::required::{ASCII_LOOKALIKES, Required, Requirement};
use super::syntax::cases_of;

/// The text is folded in growing pieces, so that a near match costs little. The largest fits the CPU's cache.
const PIECE_BYTES: Range<usize> = 128..16 << 10;
const MAX_CHARACTER_BYTES: usize = 4;
/// The Kelvin sign has three bytes, and folds to one.
const MAX_SHRINKAGE: usize = 3;

pub struct CaselessSet {
    folded: LiteralSet,
    /// What each character outside ASCII folds to, if it is a case of some letter of the literals.
    folds: HashMap<char, char>,
}

/// A piece of text in one case.
#[derive(Default)]
pub struct Folded {
    bytes: Vec<u8>,
    /// Where each character that folding made shorter ends in `bytes`, and how much it lost.
    shrunk: Vec<(usize, usize)>,
}

impl Folded {
    /// Returns its new length.
    fn push(&mut self, mut text: &[u8], folds: &HashMap<char, char>) -> usize {
        loop {
            let (ascii, rest) = text.split_at(text.find_non_ascii_byte().unwrap_or(text.len()));
            self.bytes.extend(ascii.iter().map(u8::to_ascii_lowercase));
            if rest.is_empty() {
                return self.bytes.len();
            }
            let (character, size) = bstr::decode_utf8(rest);
            match character.and_then(|character| folds.get(&character)) {
                Some(&folded) => {
                    self.bytes.push_char(folded);
                    if folded.len_utf8() < size {
                        self.shrunk.push((self.bytes.len(), size - folded.len_utf8()));
                    }
                }
                None => self.bytes.extend(&rest[..size]),
            }
            text = &rest[size..];
        }
    }

    fn original_offset(&self, offset: usize) -> usize {
        let before = self.shrunk.iter().take_while(|&&(end, _)| end <= offset);
        offset + before.map(|&(_, lost)| lost).sum::<usize>()
    }
}

impl CaselessSet {
    pub fn new(mut literals: Vec<Literal>, extent: Extent) -> CaselessSet {
        let lines = literals.iter().flat_map(|it| &it.lines).filter(|line| !line.is_ascii());
        let characters: HashSet<char> = lines.flat_map(|line| line.chars()).collect();
        let mut folds = HashMap::from_iter(ASCII_LOOKALIKES);
        for class in characters.into_iter().map(cases_of) {
            let cases: Vec<char> = class.iter().flat_map(|it| it.start()..=it.end()).collect();
            // The first is the shortest, so no text grows.
            if cases.len() > 1 && !cases[0].is_ascii() {
                folds.extend(cases.iter().map(|&case| (case, cases[0])));
            }
        }
        for line in literals.iter_mut().flat_map(|it| &mut it.lines) {
            let mut folded = Folded::default();
            folded.push(line, &folds);
            *line = folded.bytes.into();
        }
        CaselessSet { folded: LiteralSet::new(literals, extent), folds }
    }

    /// Of each literal, the longest run in which only ASCII letters have other cases.
    pub fn required(&self) -> Required {
        let longest_run = |anchor: &[u8]| {
            let cased = anchor.char_indices().filter(|it| self.folds.contains_key(&it.2));
            let ends = cased.map(|(start, end, _)| (start, end)).chain([(anchor.len(), 0)]);
            let runs = ends.scan(0, |from, (end, next)| Some(std::mem::replace(from, next)..end));
            Requirement::Text(anchor[runs.max_by_key(Range::len).unwrap_or_default()].to_vec())
        };
        Required {
            requirement: Requirement::Any(self.folded.anchors().map(longest_run).collect()),
            is_folded: true,
        }
    }

    pub fn skips_ascii(&self) -> bool {
        self.folded.skips_ascii()
    }

    pub fn find(
        &self,
        text: &[u8],
        mut from: usize,
        folded: &mut Folded,
        meter: &mut Meter,
    ) -> Option<Range<usize>> {
        // A match that starts in a piece lies within this much more, as does the character after it.
        let overhang = MAX_SHRINKAGE * self.folded.longest_match + MAX_CHARACTER_BYTES;
        let mut reach = PIECE_BYTES.start;
        while from < text.len() {
            let base = from.saturating_sub(MAX_CHARACTER_BYTES);
            let end = character_start(text, from + reach.max(overhang));
            folded.bytes.clear();
            folded.shrunk.clear();
            let starts = folded.push(&text[base..from], &self.folds)
                ..folded.push(&text[from..end], &self.folds);
            meter.spend(folded.push(&text[end..text.len().min(end + overhang)], &self.folds))?;
            if let Some(found) = self.folded.find_among(&folded.bytes, starts, meter) {
                let in_text = |offset| base + folded.original_offset(offset);
                return Some(in_text(found.start)..in_text(found.end));
            }
            (from, reach) = (end, PIECE_BYTES.end.min(2 * reach));
        }
        None
    }
}

/// The first place from `at` on that is not inside a character.
fn character_start(text: &[u8], at: usize) -> usize {
    let after = text.get(at..).unwrap_or_default().iter().take(MAX_CHARACTER_BYTES - 1);
    text.len().min(at + after.take_while(|&&byte| byte & 0xC0 == 0x80).count())
}
