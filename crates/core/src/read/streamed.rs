//! Windows over text that cannot be had as one slice for free: it is decoded, or the file is not mapped.

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use parking_lot::Mutex;

use super::policy::Miss;
use super::window::{Reach, Window};
use crate::base::lines::{Region, count_line_breaks, lines_back};
use crate::exec::Deadline;

const WINDOW_BYTES: usize = 4 << 20;
/// A window grows to hold what must be seen at once: a long line, or the whole file. Only one in the
/// process grows past this size at a time, and none past the next.
const SHARED_WINDOW_BYTES: usize = 16 << 20;
const MAX_WINDOW_BYTES: usize = 1 << 30;

static ONLY_HUGE_WINDOW: Mutex<()> = Mutex::new(());

/// Hands over windows while `visit` returns true.
pub fn in_windows(
    mut reader: impl Read,
    is_verbatim: bool,
    reach: Reach,
    deadline: &Deadline,
    mut visit: impl FnMut(Window) -> bool,
) -> Result<(), Miss> {
    let (mut text, mut huge_window) = (Vec::new(), None);
    let (mut offset, mut start, mut first_line) = (0, 0, 1);
    loop {
        while text.len() >= SHARED_WINDOW_BYTES && huge_window.is_none() && !deadline.is_due() {
            huge_window = ONLY_HUGE_WINDOW.try_lock_for(Duration::from_millis(10));
        }
        if deadline.is_due() {
            return Err(Miss::Timeout);
        }
        if text.len() > MAX_WINDOW_BYTES {
            return Err(io::Error::from(ErrorKind::OutOfMemory).into());
        }
        // The spare byte lets the read find its end without growing the vector, which aborts if it fails.
        text.try_reserve(WINDOW_BYTES + 1).map_err(io::Error::from)?;
        let added = reader.by_ref().take(WINDOW_BYTES as u64).read_to_end(&mut text)?;
        let is_last = added < WINDOW_BYTES;
        let (end, before) = match reach {
            _ if is_last => (text.len(), 0),
            Reach::Lines { before, after } if text[text.len() - added..].contains(&b'\n') => {
                (lines_back(&text, lines_back(&text, text.len(), 0), after), before)
            }
            _ => continue,
        };
        if end <= start && !is_last {
            continue;
        }
        let lines = Region { bytes: start..end, first_line };
        if !visit(Window { lines, offset, ..Window::of(&text, is_verbatim) }) || is_last {
            return Ok(());
        }
        first_line += count_line_breaks(&text[start..end]);
        let kept = lines_back(&text, end, before);
        text.drain(..kept);
        (offset, start) = (offset + kept, end - kept);
    }
}
