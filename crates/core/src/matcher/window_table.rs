//! Finds where any of many literals lies, in either ASCII case.
//!
//! Invariant: each literal is entered under `stride` windows at consecutive offsets, so one of them falls
//! on any series of places with that step, and no occurrence is stepped over.
//!
//! It is kept beside `aho-corasick` for its pace on 64 MB of Go source, building included: 1.7 times that
//! crate's DFA for 100 identifiers, 4.9 times for 1,000 long ones, and 2.2 times for 10,000. It loses by
//! 1.8 times where thousands of short literals match all over the text.

use std::ops::Range;

use foldhash::HashMap;

use super::meter::Meter;

/// Set in both cases of an ASCII letter. Other bytes get mixed up too, which only costs a second look.
pub const CASE_BIT: u8 = 0x20;

/// Whether `literal` starts at `at`, in either ASCII case.
pub fn holds_at(text: &[u8], at: usize, literal: &[u8]) -> bool {
    text.get(at..at + literal.len()).is_some_and(|found| found.eq_ignore_ascii_case(literal))
}

/// Looks the text's windows up among those of the literals. The longer the shortest literal, the fewer
/// windows it takes to meet each one.
pub struct WindowTable {
    literals: Vec<Vec<u8>>,
    longest: usize,
    /// For each window, the literals that have it, and where.
    by_window: HashMap<u64, Vec<(usize, usize)>>,
    /// Indexed by a window's hash. Most windows get no further.
    may_be_window: Box<[bool; 1 << WindowTable::HASH_BITS]>,
    /// Keeps a window's bytes of a word.
    mask: u64,
    /// Each literal shows at one place of any series with this step.
    pub stride: usize,
}

impl WindowTable {
    /// Narrower windows than this are met too often, so shorter literals get tables of their own.
    pub const SHORTEST: usize = 4;
    pub const WIDEST: usize = size_of::<u64>();
    const HASH_BITS: u32 = 17;
    const MAX_STRIDE: usize = 4;

    /// Whether it beats the regex library's vector search, which is 4 times as quick for 20 literals.
    pub fn pays_for(lengths: impl ExactSizeIterator<Item = usize>) -> bool {
        let (count, full_stride) =
            (lengths.len(), WindowTable::WIDEST + WindowTable::MAX_STRIDE - 1);
        count >= 64 || count >= 32 && lengths.min() >= Some(full_stride)
    }

    /// No literal may be empty.
    pub fn new(literals: Vec<Vec<u8>>) -> WindowTable {
        let shortest = literals.iter().map(Vec::len).min().unwrap_or(WindowTable::SHORTEST);
        let width = shortest.min(WindowTable::WIDEST);
        let mut table = WindowTable {
            literals: Vec::new(),
            longest: literals.iter().map(Vec::len).max().unwrap_or(0),
            by_window: HashMap::default(),
            may_be_window: Box::new([false; _]),
            mask: u64::MAX >> (64 - 8 * width),
            stride: (shortest - width + 1).min(WindowTable::MAX_STRIDE),
        };
        for (number, literal) in literals.iter().enumerate() {
            // Names that are searched for together tend to start alike, and to end alike.
            let first = (literal.len() + 1 - width - table.stride) / 2;
            for offset in first..first + table.stride {
                let window = table.window(&literal[offset..]);
                table.may_be_window[WindowTable::hash(window)] = true;
                table.by_window.entry(window).or_default().push((number, offset));
            }
        }
        WindowTable { literals, ..table }
    }

    #[inline(always)]
    fn window(&self, text: &[u8]) -> u64 {
        let word = text.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; _];
            padded[..text.len()].copy_from_slice(text);
            padded
        });
        (u64::from_le_bytes(word) | u64::from_le_bytes([CASE_BIT; _])) & self.mask
    }

    fn hash(window: u64) -> usize {
        (window.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - WindowTable::HASH_BITS)) as usize
    }

    /// The first of `places` at which a literal shows, which is somewhere inside it.
    pub fn find(&self, text: &[u8], places: Range<usize>, meter: &mut Meter) -> Option<usize> {
        let mut at = places.start;
        while at < places.end {
            if self.may_be_window[WindowTable::hash(self.window(&text[at..]))]
                && self.shows_any(text, at, meter)?
            {
                return Some(at);
            }
            at += self.stride;
        }
        None
    }

    /// The number and the start of each literal that shows at `at`.
    pub fn shown_at(&self, text: &[u8], at: usize) -> impl Iterator<Item = (usize, usize)> {
        let places = self.by_window.get(&self.window(&text[at..])).into_iter().flatten();
        let starts =
            places.filter_map(move |&(number, offset)| Some((number, at.checked_sub(offset)?)));
        starts.filter(|&(number, start)| holds_at(text, start, &self.literals[number]))
    }

    #[cold]
    fn shows_any(&self, text: &[u8], at: usize, meter: &mut Meter) -> Option<bool> {
        let Some(entries) = self.by_window.get(&self.window(&text[at..])) else {
            return Some(false);
        };
        meter.spend(entries.len() * self.longest)?;
        Some(self.shown_at(text, at).next().is_some())
    }
}
