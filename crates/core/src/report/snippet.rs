//! The part of a line that a row shows. Lengths are in UTF-16 units, as JavaScript counts.

use std::ops::Range;

use bstr::{ByteSlice, ByteVec};

use super::records::size_code;

const MARK: char = '…';

#[derive(Clone, Copy)]
pub struct Width {
    /// How much is shown in all, marks included.
    length: usize,
    /// How much is shown on either side of the match. None: what there is room for.
    margin: Option<usize>,
}

impl Width {
    pub fn new(max_columns: Option<usize>) -> Width {
        let usual = Width { length: 512, margin: Some(200) };
        max_columns.map_or(usual, |length| Width { length, margin: None })
    }

    /// No snippet reaches more bytes than this past its match's start.
    pub fn reach(self) -> usize {
        self.length * 3
    }

    /// Appends the snippet of `lines`, which lack their last line ending, around `focus`. Without a focus it
    /// shows their start. Returns its size code, and whether it is cut.
    ///
    /// `offsets` are ascending byte offsets in `lines`. Those inside the snippet become offsets in it, and the
    /// rest are dropped, but for one that closes a pair.
    pub fn write(
        self,
        out: &mut Vec<u8>,
        lines: &[u8],
        focus: Option<Range<usize>>,
        offsets: &mut Vec<usize>,
    ) -> (u32, bool) {
        let (first_byte, margin) = (out.len(), self.margin.unwrap_or(self.length));
        let fits =
            focus.as_ref().is_none_or(|it| it.start <= margin && lines.len() <= it.end + margin);
        if fits && lines.len() <= self.length {
            // The bytes are copied before they are checked, since a mapped file can change at any time.
            out.extend_from_slice(lines);
            let copy = &out[first_byte..];
            // Only a match can span lines, whose CRs have to go.
            if copy.is_ascii() && (focus.is_none() || memchr::memchr(b'\r', copy).is_none()) {
                return (size_code(lines.len(), true), false);
            }
            out.truncate(first_byte);
        }

        let start = focus.as_ref().map_or(0, |focus| self.start(lines, focus));
        let focus_end = focus.map_or(lines.len(), |focus| focus.end);
        let (mut length, mut past_focus, mut converted, mut is_cut) = (0, 0, 0, false);
        if start > 0 {
            out.push_char(MARK);
            length += 1;
        }
        for (from, to, character) in lines[start..].char_indices() {
            let (from, to, units) = (start + from, start + to, character.len_utf16());
            past_focus += if from >= focus_end { units } else { 0 };
            is_cut =
                past_focus > margin || length + units + usize::from(to < lines.len()) > self.length;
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
        (size_code(out.len() - first_byte, out[first_byte..].is_ascii()), is_cut || start > 0)
    }

    fn start(self, lines: &[u8], focus: &Range<usize>) -> usize {
        let mark = usize::from(focus.end < lines.len());
        match self.margin {
            None if start_of_last(self.length - mark, &lines[..focus.end]) == 0 => 0,
            margin => start_of_last(margin.unwrap_or(self.length / 4), &lines[..focus.start]),
        }
    }
}

/// Where the last `units` of `text` start.
fn start_of_last(units: usize, text: &[u8]) -> usize {
    let mut length = 0;
    let shown = text.char_indices().rev().take_while(|(_, _, character)| {
        length += character.len_utf16();
        length <= units
    });
    shown.last().map_or(text.len(), |(start, _, _)| start)
}
