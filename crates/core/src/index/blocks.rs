//! Reads one file for the index: its record, and its blocks with their signatures.

use std::fs::File;
use std::io;
use std::time::Duration;

use super::features::{self, FEATURE_WORDS};
use super::grams;
use super::records::FileRecord;
use crate::base::lines::{count_line_breaks, next_line_start};
use crate::base::stamp::{Stamp, is_older};
use crate::exec::Deadline;
use crate::matcher::with_ascii_for_lookalikes;
use crate::platform::WatchId;
use crate::read::{Buffer, Escapes, Miss, Policy, Reach, Source, Window, unescaped};

/// Smaller blocks leave less to read for a query, and larger ones share more of their grams.
const BLOCK_BYTES: usize = 8 << 10;
/// A minified line would fill a signature, and be read by every query, so it is signed in parts of this size.
const PART_BYTES: usize = 16 << 10;
/// Text of up to this length lies whole in the signature of the part in which it starts.
pub const PART_OVERLAP: usize = 64;

/// A larger file is searched without the index. Offsets in its decoded text might not fit 32 bits.
const POLICY: Policy = Policy { max_bytes: 1 << 30, encoding: None, takes_binary: false };

/// Only the first write to a mapped page stamps the file, until the page is written back within this time.
const WRITEBACK_TIME: Duration = Duration::from_secs(60);

pub struct SignedBlock {
    pub class: usize,
    pub end: u32,
    pub first_line: u32,
}

pub struct SignedFile {
    pub record: FileRecord,
    pub blocks: Vec<SignedBlock>,
    /// The blocks' signatures, end to end: for each its grams, then its features.
    pub signatures: Vec<u64>,
}

/// None for a file that cannot be indexed now.
pub fn sign_file(
    path: &[u8],
    opened: io::Result<File>,
    watch: Option<WatchId>,
    buffer: &mut Buffer,
    deadline: &Deadline,
) -> Option<SignedFile> {
    let source = Source::new(opened).ok()?;
    let stat = source.stat()?;
    let record = FileRecord {
        stamp: Stamp::of(stat),
        blocks: 0..0,
        size: 0,
        is_settled: Stamp::settled(stat).is_some(),
        is_young: !is_older(stat, WRITEBACK_TIME),
        watch,
        is_linked: stat.links > 1,
        is_binary: true,
        is_utf8: true,
        is_lfs_pointer: false,
        is_verbatim: true,
    };
    let mut file = SignedFile { record, blocks: Vec::new(), signatures: Vec::new() };
    let escapes = Escapes::of(path, stat.size);
    let read = source.read(buffer, POLICY, Reach::NONE, deadline, |window| {
        file.record.is_verbatim = window.is_verbatim;
        file.record.is_lfs_pointer |= window.is_lfs_pointer();
        file.signatures.reserve(window.lines.bytes.len() / 48);
        file.record.is_utf8 &= each_block(window, escapes, |text, end, first_line| {
            let class = grams::sign(text, &mut file.signatures);
            // The lines of a cell end elsewhere than those of its notebook.
            file.signatures.extend(match escapes {
                Some(Escapes::Notebook) => [u64::MAX; FEATURE_WORDS],
                _ => features::of_text(text),
            });
            file.blocks.push(SignedBlock { class, end, first_line });
        });
        true
    });
    match read {
        Ok(()) => (file.record.size, file.record.is_binary) = (stat.size as u32, false),
        Err(Miss::Binary) => {}
        Err(_) => return None,
    }
    Some(file)
}

/// Hands over each block's text, its end and its first line, and returns whether all is UTF-8. Text with `escapes`
/// comes both as it is and unescaped.
pub fn each_block(
    Window { text, lines, offset, .. }: Window,
    escapes: Option<Escapes>,
    mut visit: impl FnMut(&[u8], u32, u32),
) -> bool {
    let mut is_utf8 = true;
    let (mut start, mut first_line) = (lines.bytes.start, lines.first_line as u32);
    while start < lines.bytes.end {
        let rest = lines.bytes.end - start;
        let end =
            next_line_start(&text[..lines.bytes.end], start + rest / rest.div_ceil(BLOCK_BYTES));
        let block = &text[start..end];
        is_utf8 &= simdutf8::basic::from_utf8(block).is_ok();
        let part_bytes = if block.len() > 2 * PART_BYTES { PART_BYTES } else { block.len() };
        let plain = escapes.and_then(|_| unescaped(block));
        for from in (0..block.len()).step_by(part_bytes) {
            let to = block.len().min(from + part_bytes);
            let within = |text: &[u8]| from.min(text.len())..text.len().min(to + PART_OVERLAP);
            let part = &block[within(block)];
            let both = plain.as_ref().map(|plain| [part, &plain[within(plain)]].join(&b'\n'));
            let part = both.as_deref().unwrap_or(part);
            let folded = with_ascii_for_lookalikes(part).map(|it| [part, &it].join(&b'\n'));
            visit(folded.as_deref().unwrap_or(part), (offset + start + to) as u32, first_line);
        }
        (start, first_line) = (end, first_line + count_line_breaks(block) as u32);
    }
    is_utf8
}
