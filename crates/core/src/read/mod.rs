//! From a path to the text that is searched.

mod buffer;
mod input_file;
mod text;

use std::fs::File;
use std::io;
use std::ops::Range;

pub use buffer::Buffer;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
pub use input_file::read_lane;
use parking_lot::Mutex;
pub use text::Text;

use crate::base::error::{Error, Result};
use crate::platform::{self, Kind, Mapping, Stat};
use crate::report::Bound;
use text::Bytes;

/// From here on, a file is mapped instead of being copied whole.
pub const MAP_FROM_BYTES: u64 = 1 << 20;

/// Where files cannot be mapped, only one copy of this size is in memory at a time.
const HUGE_COPY_BYTES: usize = 64 << 20;

/// How much of a file decides whether it is binary.
const SNIFF_BYTES: usize = 8 << 10;
/// Reading this much of a binary file in vain costs less than a second read for each text file.
const FIRST_READ_BYTES: usize = 64 << 10;

/// Why a file gives no text.
pub enum Miss {
    Binary,
    Large,
    Changed,
    Unreadable(io::Error),
}

impl Miss {
    /// None where the answer is complete without the file.
    pub fn bound(&self) -> Option<Bound> {
        match self {
            Miss::Binary => None,
            Miss::Large => Some(Bound::MaxFileBytes),
            Miss::Changed => Some(Bound::Changed),
            Miss::Unreadable(_) => Some(Bound::Unreadable),
        }
    }
}

impl From<io::Error> for Miss {
    fn from(error: io::Error) -> Miss {
        if platform::is_swapped(&error) { Miss::Changed } else { Miss::Unreadable(error) }
    }
}

#[derive(Clone, Copy)]
pub struct Policy {
    pub max_bytes: u64,
    /// For files without a BOM. None leaves their bytes as they are.
    pub encoding: Option<&'static Encoding>,
    pub takes_binary: bool,
}

impl Policy {
    pub fn new(max_bytes: u64, encoding: Option<&str>) -> Result<Policy> {
        let encoding = encoding.filter(|&label| label != "auto").map(|label| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Error::usage(format!(
                    "unknown encoding {label:?}; try latin1, utf-16le or shift_jis"
                ))
            })
        });
        let encoding = encoding.transpose()?.filter(|&encoding| encoding != UTF_8);
        Ok(Policy { max_bytes, encoding, takes_binary: false })
    }
}

/// An open file that is known to be a regular one.
pub struct Source {
    file: File,
    pub stat: Stat,
}

impl Source {
    pub fn new(opened: io::Result<File>) -> Result<Source, Miss> {
        let file = opened?;
        let stat = platform::stat(&file)?;
        if stat.kind == Kind::File { Ok(Source { file, stat }) } else { Err(Miss::Changed) }
    }

    pub fn is_large(&self) -> bool {
        self.stat.size >= MAP_FROM_BYTES
    }

    pub fn text<'a>(&self, buffer: &'a mut Buffer, policy: Policy) -> Result<Text<'a>, Miss> {
        let size = usize::try_from(self.stat.size).map_err(|_| Miss::Large)?;
        let is_small = !self.is_large();
        let room = buffer.room(if is_small { size + 1 } else { SNIFF_BYTES });
        let head_length = room.len().min(FIRST_READ_BYTES);
        let head = self.fill(&mut room[..head_length], 0)?;

        let bom = Encoding::for_bom(head);
        let encoding = bom.map_or(policy.encoding, |(encoding, _)| Some(encoding));
        let is_utf16 =
            encoding.is_some_and(|encoding| encoding == UTF_16LE || encoding == UTF_16BE);
        if !policy.takes_binary && !is_utf16 && is_binary(&head[..head.len().min(SNIFF_BYTES)]) {
            return Err(Miss::Binary);
        }
        if self.stat.size > policy.max_bytes {
            return Err(Miss::Large);
        }

        let bytes = if is_small {
            if head_length <= size {
                self.fill(&mut room[head_length..], head_length as u64)?;
            }
            Bytes::Borrowed(&room[..size])
        } else if let Ok(mapping) = Mapping::new(&self.file, size) {
            Bytes::Mapped(mapping)
        } else {
            static HUGE_COPY: Mutex<()> = Mutex::new(());
            let turn = (size >= HUGE_COPY_BYTES).then(|| HUGE_COPY.lock());
            let mut copy = Vec::new();
            copy.try_reserve_exact(size).map_err(io::Error::from)?;
            copy.resize(size, 0);
            self.fill(&mut copy, 0)?;
            Bytes::Owned { copy, _turn: turn }
        };
        let text = Text::new(bytes, bom.map_or(0, |(_, length)| length));
        match encoding.filter(|&encoding| encoding != UTF_8) {
            Some(encoding) => {
                let decoded = encoding.decode_without_bom_handling(&text).0.into_owned();
                self.confirm(&text)?;
                Ok(Text::new(Bytes::Decoded(decoded), 0))
            }
            None => Ok(text),
        }
    }

    /// Some of the file's own bytes.
    pub fn part<'a>(&self, buffer: &'a mut Buffer, range: Range<usize>) -> Result<Text<'a>, Miss> {
        Ok(Text::new(Bytes::Borrowed(self.fill(buffer.room(range.len()), range.start as u64)?), 0))
    }

    /// Fails if a large file changed while `text` was in use. A small one was copied at once.
    pub fn confirm(&self, text: &Text) -> Result<(), Miss> {
        if !self.is_large() {
            return Ok(());
        }
        let now = platform::stat(&self.file)?;
        let is_same = (now.size, now.modified) == (self.stat.size, self.stat.modified);
        if is_same && !text.is_torn() { Ok(()) } else { Err(Miss::Changed) }
    }

    /// Reads from `offset` on. Spare room past the file's known end shows whether it has grown.
    fn fill<'a>(&self, room: &'a mut [u8], offset: u64) -> Result<&'a [u8], Miss> {
        let expected = self.stat.size.saturating_sub(offset).min(room.len() as u64) as usize;
        let mut filled = 0;
        loop {
            let count = platform::read_at(&self.file, &mut room[filled..], offset + filled as u64)?;
            filled += count;
            if count == 0 || filled >= expected {
                return if filled == expected { Ok(&room[..filled]) } else { Err(Miss::Changed) };
            }
        }
    }
}

fn is_binary(head: &[u8]) -> bool {
    // A character that the end of the head cuts in two is no sign of anything.
    let is_invalid =
        |error: std::str::Utf8Error| error.error_len().is_some() || head.len() < SNIFF_BYTES;
    memchr::memchr(0, head).is_some()
        && (memchr::memchr_iter(0, head).count() * 100 >= head.len()
            || str::from_utf8(head).is_err_and(is_invalid))
}
