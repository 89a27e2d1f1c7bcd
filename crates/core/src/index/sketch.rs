//! Which of a few literals each block of a file may hold, by its signature.
//!
//! A sketch from the index and one made from the file's text are equal, down to their false positives.

use smallvec::SmallVec;

use super::blocks::each_block;
use super::grams::{self, Gram};
use super::signatures::Signatures;
use crate::read::{Escapes, Window};

/// At most 64. For each, the grams of each of its spellings.
#[derive(Clone)]
pub struct Probes(Vec<Vec<Vec<Gram>>>);

pub struct Sketched {
    pub size: u64,
    /// For each block, a bit for each probe that it may hold.
    pub blocks: SmallVec<[u64; 4]>,
}

impl Probes {
    /// Each probe is a list of spellings in lower case, which stand for any ASCII case.
    pub fn new(probes: &[Vec<String>]) -> Probes {
        let grams_of = |spelling: &String| grams::of_literal(spelling.as_bytes(), true);
        Probes(probes.iter().map(|spellings| spellings.iter().map(grams_of).collect()).collect())
    }

    /// Adds the blocks of the next part of a file.
    pub fn sketch(&self, window: Window, escapes: Option<Escapes>, sketched: &mut Sketched) {
        let mut signature = Vec::new();
        each_block(window, escapes, |text, _, _| {
            signature.clear();
            grams::sign(text, &mut signature);
            let has = |&gram: &Gram| {
                signature[(usize::from(gram) / 64) & (signature.len() - 1)] >> (gram % 64) & 1 == 1
            };
            let held =
                self.0.iter().map(|spellings| spellings.iter().any(|grams| grams.iter().all(has)));
            sketched.blocks.push(
                held.enumerate()
                    .fold(0, |bits, (probe, is_held)| bits | u64::from(is_held) << probe),
            );
        });
    }

    /// The bits of each slot.
    pub(super) fn in_slots(&self, signatures: &Signatures) -> Vec<u64> {
        let mut slots = vec![0; signatures.slots()];
        for (probe, spellings) in self.0.iter().enumerate() {
            for (mut held, slots) in signatures.holding_any(spellings).zip(slots.chunks_mut(64)) {
                while held != 0 {
                    slots[held.trailing_zeros() as usize] |= 1 << probe;
                    held &= held - 1;
                }
            }
        }
        slots
    }
}
