//! The part of a line that a row shows. Lengths are in UTF-16 units, as JavaScript counts.

use std::ops::Range;

use bstr::ByteSlice;

/// How much is shown on either side of the match.
const MARGIN: usize = 200;
/// How much is shown in all, marks included.
const MAX_LENGTH: usize = 512;
const MARK: char = '…';

/// No snippet reaches further than this past its match's start.
pub const MAX_BYTES: usize = MAX_LENGTH * 3;

/// Appends the snippet of `lines`, which lack their last line ending, around `focus`. Without a focus it
/// shows their start. Returns its length.
///
/// `offsets` are ascending byte offsets in `lines`. Those inside the snippet become offsets in it, and the
/// rest are dropped, but for one that closes a pair.
pub fn write(
    out: &mut String,
    lines: &[u8],
    focus: Option<Range<usize>>,
    offsets: &mut Vec<usize>,
) -> u32 {
    let fits = focus.as_ref().is_none_or(|it| it.start <= MARGIN && lines.len() <= it.end + MARGIN);
    if fits && lines.len() <= MAX_LENGTH {
        // The bytes are copied before they are checked, since a mapped file can change at any time.
        let mut copy = [0; MAX_LENGTH];
        let copy = &mut copy[..lines.len()];
        copy.copy_from_slice(lines);
        if let Some(plain) =
            str::from_utf8(copy).ok().filter(|it| it.is_ascii() && !it.contains('\r'))
        {
            out.push_str(plain);
            return plain.len() as u32;
        }
    }

    let start = focus.as_ref().map_or(0, |focus| start_of_margin(&lines[..focus.start]));
    let focus_end = focus.map_or(lines.len(), |focus| focus.end);
    let (mut length, mut past_focus, mut converted, mut is_cut) = (0, 0, 0, false);
    if start > 0 {
        out.push(MARK);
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
            out.push(character);
            length += units;
        }
    }
    if is_cut {
        offsets.truncate(converted.next_multiple_of(2));
        out.push(MARK);
    }
    offsets[converted..].fill(length);
    (length + usize::from(is_cut)) as u32
}

fn start_of_margin(before: &[u8]) -> usize {
    let mut length = 0;
    let shown = before.char_indices().rev().take_while(|(_, _, character)| {
        length += character.len_utf16();
        length <= MARGIN
    });
    shown.last().map_or(before.len(), |(start, _, _)| start)
}
