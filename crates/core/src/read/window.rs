//! The part of a file's text that is at hand.

use std::fs::File;
use std::ops::Range;

use super::buffer::Buffer;
use crate::base::lines::Region;
use crate::platform::{self, Mapping};

/// A pointer has a version, a hash and a size.
pub const LFS_POINTER_BYTES: Range<u64> = 100..200;

/// How much text a reader needs around the lines that it looks at.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Lines { before: usize, after: usize },
    WholeFile,
}

impl Reach {
    pub const NONE: Reach = Reach::Lines { before: 0, after: 0 };
}

pub struct Window<'a> {
    /// Decoded, and without a BOM. If the file is mapped, these bytes can change at any time: copy them
    /// before trusting them to be UTF-8.
    pub text: &'a [u8],
    /// The lines to look at. The rest of `text` lies within reach of them.
    pub lines: Region,
    /// Where `text` starts in the file's whole text.
    pub offset: usize,
    /// `text` is the file's own bytes, at the same offset.
    pub is_verbatim: bool,
    pub(super) mapped: Option<(&'a File, &'a Mapping)>,
}

impl<'a> Window<'a> {
    pub(super) fn of(text: &'a [u8], is_verbatim: bool) -> Window<'a> {
        let lines = Region { bytes: 0..text.len(), first_line: 1 };
        Window { text, lines, offset: 0, is_verbatim, mapped: None }
    }

    /// The same window, where `text` spells some of the lines to look at otherwise.
    pub fn respelled(&self, text: &'a [u8]) -> Window<'a> {
        let Region { bytes, first_line } = &self.lines;
        let end = text.len() - (self.text.len() - bytes.end);
        let lines = Region { bytes: bytes.start..end, first_line: *first_line };
        Window { lines, offset: self.offset, ..Window::of(text, false) }
    }

    pub fn is_lfs_pointer(&self) -> bool {
        self.offset == 0
            && LFS_POINTER_BYTES.contains(&(self.text.len() as u64))
            && self.text.starts_with(b"version https://git-lfs.github.com/spec/")
    }

    /// A part of a mapped text, read again from the file, which costs less than mapping its pages.
    pub fn copy<'b>(&self, range: Range<usize>, buffer: &'b mut Buffer) -> Option<&'b [u8]> {
        let (file, _) = self.mapped.filter(|_| self.is_verbatim)?;
        let room = buffer.room(range.len());
        (platform::read_at(file, room, range.start as u64).ok()? == room.len()).then_some(room)
    }

    /// Says that a part has been searched. Unmapping is as costly as mapping, so each thread does its share.
    pub fn release(&self, range: Range<usize>) {
        self.mapped.inspect(|(_, mapping)| mapping.release(range));
    }
}
