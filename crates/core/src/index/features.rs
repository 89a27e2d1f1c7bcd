//! A block's features: exact bits for the shapes in it that grams cannot ask for, such as twelve capitals in a row.
//!
//! Invariant: text that holds a sequence of classes has every feature of that sequence. One function reads the
//! features off both, so the two cannot drift apart. Its loops are written for the compiler to vectorise.

use crate::platform::with_wide_vectors;

pub const FEATURE_WORDS: usize = 5;
pub type Features = [u64; FEATURE_WORDS];

/// The kinds of byte. They overlap, and a byte's kinds are a bit each.
const DIGIT: u8 = 1;
const UPPER: u8 = 1 << 1;
const LOWER: u8 = 1 << 2;
const HEX: u8 = 1 << 3;
const WORD: u8 = 1 << 4;
const BLANK: u8 = 1 << 5;
const GRAPHIC: u8 = 1 << 6;
const IN_LINE: u8 = 1 << 7;

/// The bytes from this one on start a character of several.
const FIRST_LEAD_BYTE: u8 = 0xC0;
/// Stands in a sequence for a class of several bytes. It is no feature by itself.
const UNKNOWN: u8 = b'a';
/// Loops run on to a multiple of this, so that none has a remainder to go through byte by byte.
const VECTOR: usize = 256;
/// How far past that they look.
const OVERHANG: usize = 128;

pub fn of_text(text: &[u8]) -> Features {
    with_wide_vectors(
        #[inline(always)]
        || {
            let bytes = padded(text, b'\n');
            let mut kinds = vec![0; bytes.len()];
            kinds.iter_mut().zip(&bytes).for_each(|(kinds, &byte)| *kinds = kinds_of(byte));
            read_off(&bytes, kinds)
        },
    )
}

/// Each class lists its bytes, in order.
pub fn of_sequence(classes: impl Iterator<Item = Vec<u8>>) -> Features {
    let describe = |class: Vec<u8>| {
        let byte = match class[..] {
            [only] => only,
            [b'\n', b'\r'] => b'\n',
            _ => UNKNOWN,
        };
        (byte, class.into_iter().fold(u8::MAX, |shared, byte| shared & kinds_of(byte)))
    };
    let (bytes, kinds): (Vec<u8>, Vec<u8>) = classes.map(describe).unzip();
    read_off(&padded(&bytes, UNKNOWN), padded(&kinds, 0))
}

fn padded(text: &[u8], filler: u8) -> Vec<u8> {
    let mut padded = vec![filler; (1 + text.len()).next_multiple_of(VECTOR) + OVERHANG];
    padded[1..][..text.len()].copy_from_slice(text);
    padded
}

#[inline(always)]
fn within(byte: u8, first: u8, last: u8) -> bool {
    byte.wrapping_sub(first) <= last - first
}

#[inline(always)]
fn only_if(holds: bool, bits: u8) -> u8 {
    u8::from(holds).wrapping_neg() & bits
}

#[inline(always)]
fn kinds_of(byte: u8) -> u8 {
    only_if(within(byte, b'0', b'9'), DIGIT | HEX | WORD)
        | only_if(within(byte, b'A', b'Z'), UPPER | WORD)
        | only_if(within(byte, b'a', b'z'), LOWER | WORD)
        | only_if(within(byte | 0x20, b'a', b'f'), HEX)
        | only_if(byte == b'_', WORD)
        | only_if((byte == b' ') | (byte == b'\t') | within(byte, 0x0B, b'\r'), BLANK)
        | only_if((byte != b' ') & !within(byte, b'\t', b'\r'), GRAPHIC)
        | only_if(byte != b'\n', IN_LINE)
}

#[inline(always)]
fn read_off(bytes: &[u8], mut kinds: Vec<u8>) -> Features {
    let mut longer = vec![0; kinds.len()];
    let features = [
        &marks_in(bytes, &kinds)[..],
        &lead_bytes_in(bytes).to_le_bytes(),
        &pairs_in(bytes, &kinds),
        // Runs of 2, 3, 4, 5 and 6, then of 8, 12, 16, 20 and 24, then of 32, 48, 72, 96 and 120.
        &runs_in(&kinds, &mut longer, [1, 2, 3, 4, 5]),
        &runs_in(&longer, &mut kinds, [2, 6, 10, 14, 18]),
        &runs_in(&kinds, &mut longer, [8, 24, 48, 72, 96]),
    ]
    .concat();
    std::array::from_fn(|word| u64::from_le_bytes(features.as_chunks().0[word]))
}

/// A bit for each punctuation mark: anywhere, between two word characters, and between two digits. The marks from
/// `[` to `_` share theirs with those from `{` on.
#[inline(always)]
fn marks_in(bytes: &[u8], kinds: &[u8]) -> [u8; 12] {
    let length = bytes.len() - OVERHANG;
    let mut marks = [0; 12];
    let around = kinds[..length].iter().zip(&kinds[2..][..length]);
    for (&byte, (left, right)) in bytes[1..][..length].iter().zip(around) {
        // `1 << (byte % 8)`, for which vectors of bytes have no instruction.
        let bit = if byte & 1 == 0 { 1u8 } else { 2 };
        let bit = if byte & 2 == 0 { bit } else { bit << 2 };
        let bit = if byte & 4 == 0 { bit } else { bit << 4 };
        let groups = [
            within(byte, b'!', b'\'') | (byte == b'`'),
            within(byte, b'(', b'/'),
            within(byte, b':', b'@'),
            within(byte | 0x20, b'{', 0x7F),
        ];
        let sides =
            [bit, only_if(left & right & WORD != 0, bit), only_if(left & right & DIGIT != 0, bit)];
        for side in 0..3 {
            for group in 0..4 {
                marks[side * 4 + group] |= only_if(groups[group], sides[side]);
            }
        }
    }
    marks
}

#[inline(always)]
fn lead_bytes_in(bytes: &[u8]) -> u64 {
    let leads = bytes.chunks(VECTOR).filter(|chunk| !chunk.is_ascii()).flatten();
    leads.filter_map(|byte| byte.checked_sub(FIRST_LEAD_BYTE)).fold(0, |bits, at| bits | 1 << at)
}

/// The kinds that come right before a digit, a capital, a small letter, a blank and the end of a line.
#[inline(always)]
fn pairs_in(bytes: &[u8], kinds: &[u8]) -> [u8; 5] {
    let mut pairs = [0; 5];
    let nexts = bytes[1..].iter().zip(&kinds[1..]);
    for (&kinds, (&next_byte, &next)) in kinds[..bytes.len() - OVERHANG].iter().zip(nexts) {
        for (pair, kind) in pairs.iter_mut().zip([DIGIT, UPPER, LOWER, BLANK]) {
            *pair |= only_if(next & kind != 0, kinds);
        }
        pairs[4] |= only_if((next_byte == b'\n') | (next_byte == b'\r'), kinds);
    }
    pairs
}

/// `starts` has the kinds whose runs of some length start at each place. Gives the kinds that have runs longer by
/// each of `more`, and leaves the starts of the longest in `longest`. Two runs that overlap or touch make one.
#[inline(always)]
fn runs_in(starts: &[u8], longest: &mut [u8], more: [usize; 5]) -> [u8; 5] {
    let length = starts.len() - OVERHANG;
    let (mut runs, later) = ([0; 5], more.map(|more| &starts[more..][..length]));
    let (starts, longest) = (&starts[..length], &mut longest[..length]);
    for at in 0..length {
        let mut kinds = starts[at];
        for (runs, later) in runs.iter_mut().zip(later) {
            kinds &= later[at];
            *runs |= kinds;
        }
        longest[at] = kinds;
    }
    runs
}
