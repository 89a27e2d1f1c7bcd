//! Lets a pattern match text that its file stores escaped.
//!
//! A line that matches as it is stored stays as it is, so this only ever adds rows.

use bstr::ByteSlice;

use super::lines::MatchingLines;
use crate::matcher::Cache;
use crate::read::{Escapes, Window};

/// Whether unescaping could give a pattern a match, be it text or a regex. Most searches are spared the work.
pub fn may_be_escaped(pattern: &[u8]) -> bool {
    !pattern.is_ascii() || pattern.find_byteset(b"\"\\/\t\n^$<>&'").is_some()
}

/// The window's text with the lines unescaped that match only then. None if there are none.
pub fn revealed(
    window: &Window,
    escapes: Escapes,
    readings: &[MatchingLines],
    caches: &mut [Cache],
) -> Option<Vec<u8>> {
    let matchers = || readings.iter().map(|reading| reading.seeker.matcher);
    let mut matching = |text: &[u8]| {
        let each = matchers().zip(&mut *caches);
        each.fold(0, |set, (matcher, cache)| {
            set << 1 | u32::from(matcher.find(text, 0, cache).is_some())
        })
    };
    let mut is_better = |plain: &[u8], stored: &[u8]| {
        let unescaped = matching(plain);
        unescaped != 0 && {
            let as_stored = matching(stored);
            unescaped != as_stored && unescaped & as_stored == as_stored
        }
    };
    let (text, lines) = (window.text, &window.lines.bytes);
    let stored = &text[lines.clone()];
    let whole =
        matchers().any(|matcher| matcher.spans_lines).then(|| escapes.reveal(stored, |_, _| true));
    let plain = whole.flatten().filter(|plain| is_better(plain, stored));
    let plain = plain.or_else(|| escapes.reveal(stored, is_better))?;
    Some([&text[..lines.start], &plain, &text[lines.end..]].concat())
}
