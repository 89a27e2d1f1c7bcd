//! The part of a line that a row shows. Lengths are in UTF-16 units, as JavaScript counts.

use std::ops::Range;

use bstr::{ByteSlice, ByteVec};

use super::records::size_code;

/// How much is shown on either side of the match.
const MARGIN: usize = 200;
/// How much is shown in all, marks included.
const MAX_LENGTH: usize = 512;
const MARK: char = '…';

/// No snippet reaches further than this past its match's start.
pub const MAX_BYTES: usize = MAX_LENGTH * 3;

/// Appends the snippet of `lines`, which lack their last line ending, around `focus`. Without a focus it
/// shows their start. Returns its size code.
///
/// `offsets` are ascending byte offsets in `lines`. Those inside the snippet become offsets in it, and the
/// rest are dropped, but for one that closes a pair.
pub fn write(
    out: &mut Vec<u8>,
    lines: &[u8],
    focus: Option<Range<usize>>,
    offsets: &mut Vec<usize>,
) -> u32 {
    let first_byte = out.len();
    let fits = focus.as_ref().is_none_or(|it| it.start <= MARGIN && lines.len() <= it.end + MARGIN);
    if fits && lines.len() <= MAX_LENGTH {
        // The bytes are copied before they are checked, since a mapped file can change at any time.
        out.extend_from_slice(lines);
        let copy = &out[first_byte..];
        // Only a match can span lines, whose CRs have to go.
        if copy.is_ascii() && (focus.is_none() || memchr::memchr(b'\r', copy).is_none()) {
            return size_code(lines.len(), true);
        }
        out.truncate(first_byte);
    }

    let start = focus.as_ref().map_or(0, |focus| start_of_margin(&lines[..focus.start]));
    let focus_end = focus.map_or(lines.len(), |focus| focus.end);
    let (mut length, mut past_focus, mut converted, mut is_cut) = (0, 0, 0, false);
    if start > 0 {
        out.push_char(MARK);
        length += 1;
    }
    for (from, to, character) in lines[start..].char_indices() {
        let (from, to, units) = (start + from, start + to, character.len_utf16());
        past_focus += if from >= focus_end { units } else { 0 };
        is_cut = past_focus > MARGIN || length + units + usize::from(to < lines.len()) > MAX_LENGTH;
        if is_cut {
            break;
        }
        while let Some(offset) = offsets.get_mut(converted).filter(|offset| **offset < to) {
            *offset = length;
            converted += 1;
        }
        if !lines[from..].starts_with(b"\r\n") {
            out.push_char(character);
            length += units;
        }
    }
    if is_cut {
        offsets.truncate(converted.next_multiple_of(2));
        out.push_char(MARK);
    }
    offsets[converted..].fill(length);
    size_code(out.len() - first_byte, out[first_byte..].is_ascii())
}

fn start_of_margin(before: &[u8]) -> usize {
    let mut length = 0;
    let shown = before.char_indices().rev().take_while(|(_, _, character)| {
        length += character.len_utf16();
        length <= MARGIN
    });
    shown.last().map_or(before.len(), |(start, _, _)| start)
}
