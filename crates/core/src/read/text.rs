//! A file's text as one slice, wherever its bytes are kept.

use std::ops::{Deref, Range};

use parking_lot::MutexGuard;

use crate::platform::Mapping;

pub(super) enum Bytes<'a> {
    Borrowed(&'a [u8]),
    Mapped(Mapping),
    Owned { copy: Vec<u8>, _turn: Option<MutexGuard<'static, ()>> },
    Decoded(String),
}

pub struct Text<'a> {
    bytes: Bytes<'a>,
    bom_length: usize,
}

impl<'a> Text<'a> {
    pub(super) fn new(bytes: Bytes<'a>, bom_length: usize) -> Text<'a> {
        Text { bytes, bom_length }
    }

    /// Whether an offset in the text is the same offset in the file.
    pub fn is_verbatim(&self) -> bool {
        self.bom_length == 0 && !matches!(self.bytes, Bytes::Decoded(_))
    }

    pub fn is_mapped(&self) -> bool {
        matches!(self.bytes, Bytes::Mapped(_))
    }

    /// Says that a part has been searched. Unmapping is as costly as mapping, so each thread does its share.
    pub fn release(&self, range: Range<usize>) {
        if let Bytes::Mapped(mapping) = &self.bytes {
            mapping.release(range);
        }
    }

    pub(super) fn is_torn(&self) -> bool {
        matches!(&self.bytes, Bytes::Mapped(mapping) if mapping.is_torn())
    }
}

impl Deref for Text<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        let bytes = match &self.bytes {
            Bytes::Borrowed(bytes) => bytes,
            Bytes::Mapped(mapping) => mapping.bytes(),
            Bytes::Owned { copy, .. } => copy,
            Bytes::Decoded(text) => text.as_bytes(),
        };
        &bytes[self.bom_length..]
    }
}
