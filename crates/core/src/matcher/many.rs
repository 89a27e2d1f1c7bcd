//! Finds where any of many literals lies, in either case.

use std::ops::Range;

use foldhash::HashMap;

use super::shortcut::{CASE_BIT, holds_at};

/// Looks the text's windows up among those of the literals. The longer the shortest literal, the fewer
/// windows it takes to meet each one.
pub struct Many {
    literals: Vec<Vec<u8>>,
    /// For each window, the literals that have it, and where.
    by_window: HashMap<u64, Vec<(usize, usize)>>,
    /// Indexed by a window's hash. Most windows get no further.
    may_be_window: Box<[bool; 1 << Many::HASH_BITS]>,
    /// Keeps a window's bytes of a word.
    mask: u64,
    /// Each literal shows at one place of any series with this step.
    pub stride: usize,
}

impl Many {
    /// From this many literals on, a regex's vector search meets too many false starts.
    pub const FEWEST: usize = 17;
    pub const SHORTEST: usize = 4;
    const HASH_BITS: u32 = 17;
    const MAX_STRIDE: usize = 4;

    pub fn new(literals: Vec<Vec<u8>>) -> Many {
        let shortest = literals.iter().map(Vec::len).min().unwrap_or(Many::SHORTEST);
        let width = shortest.min(size_of::<u64>());
        let mut many = Many {
            literals: Vec::new(),
            by_window: HashMap::default(),
            may_be_window: Box::new([false; _]),
            mask: u64::MAX >> (64 - 8 * width),
            stride: (shortest - width + 1).min(Many::MAX_STRIDE),
        };
        for (number, literal) in literals.iter().enumerate() {
            // Names that are searched for together tend to start alike, and to end alike.
            let first = (literal.len() + 1 - width - many.stride) / 2;
            for offset in first..first + many.stride {
                let window = many.window(&literal[offset..]);
                many.may_be_window[Many::hash(window)] = true;
                many.by_window.entry(window).or_default().push((number, offset));
            }
        }
        Many { literals, ..many }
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
        (window.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Many::HASH_BITS)) as usize
    }

    /// The first of `places` at which a literal shows, which is somewhere inside it.
    pub fn find(&self, text: &[u8], places: Range<usize>) -> Option<usize> {
        let mut at = places.start;
        while at < places.end {
            if self.may_be_window[Many::hash(self.window(&text[at..]))] && self.shows_any(text, at)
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
    fn shows_any(&self, text: &[u8], at: usize) -> bool {
        self.shown_at(text, at).next().is_some()
    }
}
