//! A block's signature: a Bloom filter of the short runs of bytes in it.
//!
//! Every run of three bytes is in it, with ASCII case folded, which serves any literal. Identifiers are
//! mostly made of common triples, so inside words it adds the runs of four, folded too, and the runs of five
//! as written, which tell `NAME` from `name`. No run crosses a line break.

use crate::platform::with_wide_vectors;

/// Signatures come in widths that double from class to class.
pub const CLASSES: usize = 7;
const NARROWEST_WORDS: usize = 4;
const WIDEST_WORDS: usize = words_in(CLASSES - 1);
/// A signature is halved while no more than this share of its bits would be set.
const MAX_DENSITY: f32 = 0.48;

/// Positions hashed in one go, in loops that the compiler vectorises.
const STRIDE: usize = 128;
/// How far the last runs reach past them, rounded up to a vector.
const OVERHANG: usize = 64;
const KINDS: usize = 3;

/// A run's place in a signature of any width: the bit at its remainder. Zero stands for no run.
pub type Gram = u16;

pub const fn words_in(class: usize) -> usize {
    NARROWEST_WORDS << class
}

/// The grams that a line holding `literal` has, the most telling first.
pub fn of_literal(literal: &[u8], is_folded: bool) -> Vec<Gram> {
    let mut by_kind: [Vec<Gram>; KINDS] = Default::default();
    hash_strides(literal, |grams| {
        for (all, grams) in by_kind.iter_mut().zip(grams) {
            all.extend(grams.iter().filter(|&&gram| gram != 0));
        }
    });
    by_kind[usize::from(is_folded)..].concat()
}

/// Appends a block's signature to `out`, and returns its class.
pub fn sign(block: &[u8], out: &mut Vec<u64>) -> usize {
    with_wide_vectors(
        #[inline(always)]
        || sign_inline(block, out),
    )
}

#[inline(always)]
fn sign_inline(block: &[u8], out: &mut Vec<u64>) -> usize {
    // Setting a byte needs no read, unlike setting a bit.
    let mut seen = [0u8; WIDEST_WORDS * 64];
    hash_strides(
        block,
        #[inline(always)]
        |grams| scatter(grams, &mut seen),
    );
    let mut words = [0; WIDEST_WORDS];
    for (word, bytes) in words.iter_mut().zip(seen.as_chunks().0) {
        *word = pack(bytes);
    }

    let mut class = CLASSES - 1;
    while class > 0 {
        let (low, high) = words[..words_in(class)].split_at_mut(words_in(class - 1));
        let set: u32 = low.iter().zip(&*high).map(|(low, high)| (low | high).count_ones()).sum();
        if set as f32 > MAX_DENSITY * (low.len() * 64) as f32 {
            break;
        }
        low.iter_mut().zip(high).for_each(|(low, high)| *low |= *high);
        class -= 1;
    }
    out.extend_from_slice(&words[..words_in(class)]);
    class
}

/// Compiled on its own, since wide vectors only slow it down.
#[inline(never)]
fn scatter(grams: &[[Gram; STRIDE]; KINDS], seen: &mut [u8; WIDEST_WORDS * 64]) {
    for &gram in grams.as_flattened() {
        seen[gram as usize % seen.len()] = 1;
    }
}

/// 64 bytes of 0 or 1 as the bits of a word.
#[inline(always)]
fn pack(bytes: &[u8; 64]) -> u64 {
    let (eights, _) = bytes.as_chunks::<8>();
    let to_bits =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    eights.iter().enumerate().fold(0, |word, (at, eight)| word | to_bits(eight) << (at * 8))
}

/// Hands over the grams of each kind that start at each `STRIDE` positions.
#[inline(always)]
fn hash_strides(text: &[u8], mut take: impl FnMut(&[[Gram; STRIDE]; KINDS])) {
    const CAPITAL: u8 = 1;
    const IN_LINE: u8 = 2;
    const IN_WORD: u8 = 4;

    let mut bytes = vec![b'\n'; text.len().next_multiple_of(STRIDE) + OVERHANG];
    bytes[..text.len()].copy_from_slice(text);
    let mut flags = vec![0; bytes.len()];
    for (byte, flags) in bytes.iter_mut().zip(&mut flags) {
        let lower = byte.to_ascii_lowercase();
        let in_word = lower.is_ascii_lowercase()
            | lower.is_ascii_digit()
            | (lower == b'_')
            | !lower.is_ascii();
        *flags = (u8::from(lower != *byte) * CAPITAL)
            | (u8::from(lower != b'\n') * IN_LINE)
            | (u8::from(in_word) * IN_WORD);
        *byte = lower;
    }
    let step = |hash: u16, next: u16| {
        let mixed = (hash ^ next).wrapping_mul(0x9E3B);
        mixed ^ mixed >> 7
    };
    let mut grams = [[0; STRIDE]; KINDS];
    for start in (0..text.len()).step_by(STRIDE) {
        let (bytes, flags) = (&bytes[start..][..STRIDE + 4], &flags[start..][..STRIDE + 4]);
        let pair = |at: usize| u16::from(bytes[at]) | u16::from(bytes[at + 1]) << 8;
        for at in 0..STRIDE {
            let two = step(0, pair(at));
            let four = step(two, pair(at + 2));
            let capitals = (0..5).fold(0, |bits, next| bits << 1 | flags[at + next] & CAPITAL);
            let five = step(four, u16::from(bytes[at + 4]) | u16::from(capitals) << 8);
            let of_three = flags[at] & flags[at + 1] & flags[at + 2];
            let of_four = of_three & flags[at + 3];
            let only_if = |flag: u8, gram: Gram| u16::from(flag != 0).wrapping_neg() & gram;
            grams[0][at] = only_if(of_four & flags[at + 4] & IN_WORD, five);
            grams[1][at] = only_if(of_four & IN_WORD, four);
            grams[2][at] = only_if(of_three & IN_LINE, step(two, bytes[at + 2].into()));
        }
        take(&grams);
    }
}
