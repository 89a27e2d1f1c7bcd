//! An open, regular file, and the cheapest safe way to its text.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::buffer::{Buffer, LARGE_FILE_BYTES};
use super::policy::{Miss, Policy, SNIFF_BYTES, is_binary};
use super::streamed::in_windows;
use super::window::{Reach, Window};
use crate::base::lines::Region;
use crate::base::stamp::{Stamp, fingerprint, is_older};
use crate::exec::Deadline;
use crate::platform::{self, Kind, Mapping, Stat};

/// Reading this much of a binary file in vain costs less than a second read for each text file.
const FIRST_READ_BYTES: usize = 64 << 10;
const LONGEST_WRITE: Duration = Duration::from_secs(1);

pub struct Source {
    file: File,
    pub size: u64,
    version: Version,
}

/// What the text that is read is checked against.
enum Version {
    AsOpened(Stat),
    AsRecorded(Stamp),
}

impl Source {
    pub fn new(opened: io::Result<File>) -> Result<Source, Miss> {
        let file = opened?;
        let stat = platform::stat(&file)?;
        // A write stamps the file as it starts, so a later look would not show that it was still going on.
        if !is_older(&stat, LONGEST_WRITE) {
            platform::await_write(&file);
        }
        let source = Source { file, size: stat.size, version: Version::AsOpened(stat) };
        if stat.kind == Kind::File { Ok(source) } else { Err(Miss::Changed) }
    }

    /// A small file that is believed to have this size and stamp. One look after reading it then does for both.
    pub fn recorded(opened: io::Result<File>, size: u64, stamp: Stamp) -> Result<Source, Miss> {
        Ok(Source { file: opened?, size, version: Version::AsRecorded(stamp) })
    }

    /// None for one that is as recorded.
    pub fn stat(&self) -> Option<&Stat> {
        if let Version::AsOpened(stat) = &self.version { Some(stat) } else { None }
    }

    pub fn is_large(&self) -> bool {
        self.size >= LARGE_FILE_BYTES
    }

    /// Hands over all the text while `visit` returns true. What it saw counts only if this succeeds.
    pub fn read(
        &self,
        buffer: &mut Buffer,
        policy: Policy,
        reach: Reach,
        deadline: &Deadline,
        mut visit: impl FnMut(Window) -> bool,
    ) -> Result<(), Miss> {
        let size = usize::try_from(self.size).map_err(|_| Miss::Large)?;
        let room = buffer.room(if self.is_large() { SNIFF_BYTES } else { size + 1 });
        let head_length = room.len().min(FIRST_READ_BYTES);
        let head = self.fill(&mut room[..head_length], 0)?;

        let (bom, bom_length) = Encoding::for_bom(head).unzip();
        let encoding = bom.or(policy.encoding).filter(|&encoding| encoding != UTF_8);
        let is_utf16 = encoding.is_some_and(|it| it == UTF_16LE || it == UTF_16BE);
        if !policy.takes_binary && !is_utf16 && is_binary(head) {
            return Err(Miss::Binary);
        }
        if self.size > policy.max_bytes {
            return Err(Miss::Large);
        }
        let (start, is_verbatim) = (bom_length.unwrap_or(0), bom.or(encoding).is_none());

        if !self.is_large() {
            if head_length <= size {
                self.fill(&mut room[head_length..], head_length as u64)?;
            }
            if self.stat().is_none() {
                self.confirm()?;
            }
            let bytes = room.get(start..size).unwrap_or_default();
            let decoded = encoding.map(|encoding| encoding.decode_without_bom_handling(bytes).0);
            visit(Window::of(decoded.as_deref().map_or(bytes, str::as_bytes), is_verbatim));
            return Ok(());
        }

        let ends = self.ends()?;
        let mapping = encoding.is_none().then(|| Mapping::new(&self.file, size).ok()).flatten();
        if let Some(mapping) = &mapping {
            let mapped = Some((&self.file, mapping));
            visit(Window { mapped, ..Window::of(&mapping.bytes()[start..], is_verbatim) });
        } else {
            let bytes = Rest { source: self, at: start as u64 };
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.encoding(encoding).bom_sniffing(false);
            let text = decoder.build_with_buffer(bytes, buffer.room(FIRST_READ_BYTES))?;
            in_windows(text, is_verbatim, reach, deadline, visit)?;
        }
        // A log only grows, and what was searched of it is as good as ever.
        let now = platform::stat(&self.file)?;
        let is_same =
            self.stat().is_some_and(|then| (now.size, now.modified) == (then.size, then.modified))
                || now.size > self.size && self.ends()? == ends;
        let is_torn = mapping.is_some_and(|mapping| mapping.is_torn());
        if is_same && !is_torn { Ok(()) } else { Err(Miss::Changed) }
    }

    /// Like `read`, for only some lines of a file whose text is its own bytes.
    pub fn read_regions(
        &self,
        regions: impl IntoIterator<Item = Region>,
        buffer: &mut Buffer,
        mut visit: impl FnMut(Window) -> bool,
    ) -> Result<(), Miss> {
        for Region { bytes, first_line } in regions {
            let text = self.fill(buffer.room(bytes.len()), bytes.start as u64)?;
            let lines = Region { bytes: 0..text.len(), first_line };
            if !visit(Window { lines, offset: bytes.start, ..Window::of(text, true) }) {
                break;
            }
        }
        // The line numbers came from elsewhere. A write stamps the file before it changes a byte.
        self.confirm()
    }

    /// A write in place can overtake the read of a small file, and leave parts of two versions. The other ways of
    /// reading look afterwards anyway, and this is worth its system call only for a file that gave something.
    pub fn confirm_small(&self) -> Result<(), Miss> {
        let Some(then) = self.stat().filter(|_| !self.is_large()) else { return Ok(()) };
        let now = platform::stat(&self.file)?;
        if now.modified == then.modified || now.size > then.size {
            Ok(())
        } else {
            Err(Miss::Changed)
        }
    }

    fn confirm(&self) -> Result<(), Miss> {
        let now = platform::stat(&self.file)?;
        let is_same = match self.version {
            Version::AsOpened(stat) => stat == now,
            Version::AsRecorded(stamp) => stamp == Stamp::of(&now),
        };
        if is_same { Ok(()) } else { Err(Miss::Changed) }
    }

    /// Stands for the first and the last bytes that a large file had when it was opened.
    fn ends(&self) -> Result<u64, Miss> {
        let [mut head, mut tail] = [[0; 1024]; 2];
        let last = self.size - tail.len() as u64;
        Ok(fingerprint((self.fill(&mut head, 0)?, self.fill(&mut tail, last)?)))
    }

    /// Reads from `offset` on, up to the size that the file had when it was opened.
    fn fill<'a>(&self, room: &'a mut [u8], offset: u64) -> Result<&'a [u8], Miss> {
        let expected = self.size.saturating_sub(offset).min(room.len() as u64) as usize;
        let mut filled = 0;
        loop {
            let count = platform::read_at(&self.file, &mut room[filled..], offset + filled as u64)?;
            filled += count;
            if count == 0 || filled >= expected {
                break;
            }
        }
        // Spare room shows more bytes than the size said. Unless the file has grown, its size is a lie.
        let has_grown = || platform::stat(&self.file).is_ok_and(|now| now.size > self.size);
        let is_whole = filled == expected || filled > expected && has_grown();
        if is_whole { Ok(&room[..expected]) } else { Err(Miss::Changed) }
    }
}

/// Hands over the text of bytes that are no file's.
pub fn read_in_memory(bytes: &[u8], policy: Policy, visit: impl FnOnce(Window)) {
    let (bom, start) = Encoding::for_bom(bytes).unzip();
    let (encoding, bytes) =
        (bom.or(policy.encoding).filter(|&it| it != UTF_8), &bytes[start.unwrap_or(0)..]);
    let decoded = encoding.map(|encoding| encoding.decode_without_bom_handling(bytes).0);
    visit(Window::of(decoded.as_deref().map_or(bytes, str::as_bytes), false));
}

/// A file from `at` on, up to the size that it had when it was opened.
struct Rest<'a> {
    source: &'a Source,
    at: u64,
}

impl Read for Rest<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let length = (self.source.size - self.at).min(room.len() as u64) as usize;
        let count = platform::read_at(&self.source.file, &mut room[..length], self.at)?;
        self.at += count as u64;
        Ok(count)
    }
}
