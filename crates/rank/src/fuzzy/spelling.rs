//! What is left of a name once case, separators and the way its accents are stored no longer count.

use std::borrow::Cow;

use bstr::ByteSlice;
use unicode_normalization::UnicodeNormalization;

/// So many bits of a key stand for a name's letters and digits, and the others for its start.
const LETTER_BITS: u32 = 36;

/// A byte outside ASCII may stand for any letter.
const BIT_OF: [u64; 256] = {
    let (mut bits, mut byte) = ([u64::MAX; 256], 0u8);
    while byte < 128 {
        bits[byte as usize] = match (byte as char).to_digit(LETTER_BITS) {
            Some(place) => 1 << place,
            None => 0,
        };
        byte += 1;
    }
    bits
};

pub fn letters_of(text: &[u8]) -> u64 {
    text.iter().fold(0, |set, &byte| set | BIT_OF[usize::from(byte)])
}

/// One bit for the first two letters.
pub fn start_of(text: &[u8]) -> u64 {
    let hash = bare_bytes(text).take(2).fold(0, |hash, byte| hash * 11 + u32::from(byte));
    1 << (LETTER_BITS + hash % (u64::BITS - LETTER_BITS))
}

/// Rules out most files for most queries. It depends on the file's name alone, so it can be kept.
pub fn key_of(name: &[u8]) -> u64 {
    letters_of(name) | start_of(name)
}

pub fn bare_bytes(text: &[u8]) -> impl Iterator<Item = u8> + Clone {
    text.iter().filter(|byte| !is_separator(**byte)).map(u8::to_ascii_lowercase)
}

pub fn bare(text: &[u8]) -> String {
    let mut bare = decomposed(text).to_lowercase();
    bare.retain(|letter| !u8::try_from(letter).is_ok_and(is_separator));
    bare
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b'_' | b'-' | b'.' | b' ')
}

/// An accent is a character of its own, so `café` is the same however it was stored, and `cafe` finds it.
pub fn decomposed(text: &[u8]) -> Cow<'_, str> {
    let text = text.to_str_lossy();
    if text.is_ascii() { text } else { text.nfd().collect() }
}
