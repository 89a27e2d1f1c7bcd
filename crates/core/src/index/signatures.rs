//! All signatures, bit-sliced: a page holds 512 of one width, with the same bit of each in one cache line.
//! A query reads one line of a page for each of its grams, and nothing else.

use std::ops::Range;

use super::budget::Budget;
use super::features::FEATURE_WORDS;
use super::grams::{CLASSES, Gram, words_in};
use super::records::Slot;
use super::sieve::{LANES, Line, Sieve};
use crate::matcher::Required;

const SLOTS_PER_PAGE: usize = LANES * 64;

/// A query reads a few lines of every page. Once there are many, they share chunks that are large enough for the
/// system to map them with huge pages, which spares most of those reads a walk of the page tables.
const CHUNK_BYTES: usize = 32 << 20;

/// The length of a signature of this class.
pub const fn words_of(class: usize) -> usize {
    words_in(class) + FEATURE_WORDS
}

struct Page {
    class: usize,
    /// Where its lines lie.
    chunk: usize,
    lines: Range<usize>,
}

/// Signatures bound for neighbouring slots, which are written together.
#[derive(Default)]
struct Pending {
    /// The slots' number divided by 64.
    lane: usize,
    slots: u64,
    /// For each word of the width, that word of each signature.
    words: Vec<[u64; 64]>,
}

#[derive(Default)]
pub struct Signatures {
    pages: Vec<Page>,
    chunks: Vec<Vec<Line>>,
    /// For each class, with the lowest last.
    free: [Vec<Slot>; CLASSES],
    pending: [Pending; CLASSES],
}

impl Signatures {
    pub fn slots(&self) -> usize {
        self.pages.len() * SLOTS_PER_PAGE
    }

    pub fn memory(&self) -> usize {
        self.pages.iter().map(|page| Signatures::page_memory(page.class)).sum()
    }

    /// With the bookkeeping that each slot needs elsewhere.
    fn page_memory(class: usize) -> usize {
        words_of(class) * 64 * size_of::<Line>() + SLOTS_PER_PAGE * 16
    }

    /// Queries see it after `flush`. None if there is no room.
    pub fn insert(&mut self, class: usize, signature: &[u64], budget: &Budget) -> Option<Slot> {
        if self.free[class].is_empty() {
            budget.take(Signatures::page_memory(class))?;
            let first = self.slots() as Slot;
            self.free[class].extend((first..first + SLOTS_PER_PAGE as Slot).rev());
            self.add_page(class);
        }
        let slot = self.free[class].pop()?;
        let (lane, place) = (slot as usize / 64, slot as usize % 64);
        if self.pending[class].lane != lane {
            self.write_pending(class);
        }
        let pending = &mut self.pending[class];
        pending.lane = lane;
        pending.slots |= 1 << place;
        pending.words.resize(words_of(class), [0; 64]);
        pending.words.iter_mut().zip(signature).for_each(|(words, &word)| words[place] = word);
        Some(slot)
    }

    fn add_page(&mut self, class: usize) {
        let length = words_of(class) * 64;
        if self.chunks.last().is_none_or(|chunk| chunk.capacity() - chunk.len() < length) {
            let is_large = self.memory() >= CHUNK_BYTES / 8;
            self.chunks.push(Vec::with_capacity(if is_large {
                CHUNK_BYTES / size_of::<Line>()
            } else {
                length
            }));
        }
        let chunk = self.chunks.len() - 1;
        let start = self.chunks[chunk].len();
        self.chunks[chunk].resize(start + length, Line::NONE);
        self.pages.push(Page { class, chunk, lines: start..start + length });
    }

    fn lines_by_page(&self) -> Vec<&[Line]> {
        self.pages.iter().map(|page| &self.chunks[page.chunk][page.lines.clone()]).collect()
    }

    pub fn flush(&mut self) {
        (0..CLASSES).for_each(|class| self.write_pending(class));
        self.pending = Default::default();
    }

    fn write_pending(&mut self, class: usize) {
        let Pending { lane, slots, words } = &mut self.pending[class];
        if *slots == 0 {
            return;
        }
        let Page { chunk, lines, .. } = &self.pages[*lane / LANES];
        for (words, lines) in
            words.iter_mut().zip(self.chunks[*chunk][lines.clone()].chunks_mut(64))
        {
            transpose(words);
            for (line, bits) in lines.iter_mut().zip(words) {
                let kept = &mut line.0[*lane % LANES];
                *kept = *kept & !*slots | *bits & *slots;
            }
        }
        *slots = 0;
    }

    /// Makes every slot that is not in use free for another signature.
    pub fn reclaim(&mut self, is_used: impl Fn(Slot) -> bool) {
        self.free = Default::default();
        for slot in (0..self.slots() as Slot).rev().filter(|&slot| !is_used(slot)) {
            self.free[self.pages[slot as usize / SLOTS_PER_PAGE].class].push(slot);
        }
    }

    /// One bit for each slot, set if its signature has all the grams of some one list.
    pub fn holding_any(&self, lists: &[Vec<Gram>]) -> impl Iterator<Item = u64> {
        let mut met = vec![Line::ALL; self.pages.len()];
        Sieve::Any(lists.iter().cloned().map(Sieve::Grams).collect())
            .narrow(&mut met, &self.lines_by_page());
        met.into_iter().flat_map(|line| line.0)
    }

    /// One bit for each slot, set if its block may meet the requirement. None if all may.
    pub fn matching(
        &self,
        Required { requirement, is_folded }: &Required,
        partial: &[Slot],
    ) -> Option<Vec<u64>> {
        let mut met = vec![Line::ALL; self.pages.len()];
        Sieve::new(requirement, *is_folded)?.narrow(&mut met, &self.lines_by_page());
        if !partial.is_empty() {
            let mut parts = vec![Line::NONE; self.pages.len()];
            for slot in partial.iter().map(|&slot| slot as usize) {
                parts[slot / SLOTS_PER_PAGE].0[slot / 64 % LANES] |= 1 << (slot % 64);
            }
            Sieve::for_parts(requirement, *is_folded)
                .inspect(|sieve| sieve.narrow(&mut parts, &self.lines_by_page()));
            met.iter_mut().zip(&parts).for_each(|(met, parts)| met.merge(parts, |a, b| a | b));
        }
        Some(met.iter().flat_map(|line| line.0).collect())
    }
}

/// Mirrors a square of bits, by swapping ever smaller quarters.
fn transpose(rows: &mut [u64; 64]) {
    fn swap_quarters<const WIDTH: usize>(rows: &mut [u64; 64]) {
        let low_columns = u64::MAX / ((1 << WIDTH) + 1);
        for square in rows.chunks_exact_mut(2 * WIDTH) {
            let (upper, lower) = square.split_at_mut(WIDTH);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> WIDTH ^ *lower) & low_columns;
                *upper ^= difference << WIDTH;
                *lower ^= difference;
            }
        }
    }
    swap_quarters::<32>(rows);
    swap_quarters::<16>(rows);
    swap_quarters::<8>(rows);
    swap_quarters::<4>(rows);
    swap_quarters::<2>(rows);
    swap_quarters::<1>(rows);
}
