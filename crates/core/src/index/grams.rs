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
const STRIDE: usize = 256;
/// How far the last runs reach past them, rounded up to a vector.
const OVERHANG: usize = 16;
const KINDS: usize = 3;

/// A run's place in a signature of any width: the bit at its remainder. Zero stands for no run.
pub type Gram = u16;

pub const fn words_in(class: usize) -> usize {
    NARROWEST_WORDS << class
}

/// The grams that a line holding `literal` has, the most telling first.
pub fn of_literal(literal: &[u8], is_folded: bool) -> Vec<Gram> {
    let mut by_kind: [Vec<Gram>; KINDS] = Default::default();
    let mut grams = [[0; STRIDE]; KINDS];
    for start in (0..literal.len()).step_by(STRIDE) {
        hash_stride(&literal[start..], &mut grams);
        for (all, grams) in by_kind.iter_mut().zip(&grams) {
            all.extend(grams.iter().take(literal.len() - start).filter(|&&gram| gram != 0));
        }
    }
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
    let mut grams = [[0; STRIDE]; KINDS];
    for start in (0..block.len()).step_by(STRIDE) {
        hash_stride(&block[start..], &mut grams);
        for &gram in grams.as_flattened() {
            seen[gram as usize % seen.len()] = 1;
        }
    }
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

/// 64 bytes of 0 or 1 as the bits of a word.
#[inline(always)]
fn pack(bytes: &[u8; 64]) -> u64 {
    let (eights, _) = bytes.as_chunks::<8>();
    let to_bits =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    eights.iter().enumerate().fold(0, |word, (at, eight)| word | to_bits(eight) << (at * 8))
}

/// The grams that start at the first `STRIDE` positions of `text`.
#[inline(always)]
fn hash_stride(text: &[u8], grams: &mut [[Gram; STRIDE]; KINDS]) {
    let mut window = [b'\n'; STRIDE + OVERHANG];
    let length = text.len().min(window.len());
    window[..length].copy_from_slice(&text[..length]);

    let mask = |holds: bool| u16::from(holds).wrapping_neg();
    let [mut byte, mut is_capital, mut in_line, mut in_word] = [[0; STRIDE + OVERHANG]; 4];
    for (at, raw) in window.into_iter().enumerate() {
        byte[at] = u16::from(raw.to_ascii_lowercase());
        is_capital[at] = u16::from(raw.is_ascii_uppercase());
        in_line[at] = mask(raw != b'\n');
        in_word[at] = mask((raw | 0x20).is_ascii_lowercase())
            | mask(raw.is_ascii_digit())
            | mask(raw == b'_')
            | mask(!raw.is_ascii());
    }
    let pair = |at: usize| byte[at] | byte[at + 1] << 8;
    let step = |hash: u16, next: u16| {
        let mixed = (hash ^ next).wrapping_mul(0x9E3B);
        mixed ^ mixed >> 7
    };
    for at in 0..STRIDE {
        let two = step(0, pair(at));
        let four = step(two, pair(at + 2));
        let capitals = (0..5).fold(0, |bits, next| bits << 1 | is_capital[at + next]);
        let five = step(four, byte[at + 4] | capitals << 8);
        let is_word_of_four = in_word[at] & in_word[at + 1] & in_word[at + 2] & in_word[at + 3];
        grams[0][at] = five & is_word_of_four & in_word[at + 4];
        grams[1][at] = four & is_word_of_four;
        grams[2][at] = step(two, byte[at + 2]) & in_line[at] & in_line[at + 1] & in_line[at + 2];
    }
}
