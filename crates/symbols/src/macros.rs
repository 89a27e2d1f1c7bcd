//! The `#define`s of C and C++. They may stand on any line, even inside another definition, so they are found by line.

use memchr::memmem;

use crate::found::Found;
use crate::lexer::is_word_byte;
use crate::lines::{line_end, line_start};

/// The macros on the lines of these offsets, or all of them. Some may lie in comments.
pub fn find(text: &[u8], offsets: Option<&[usize]>) -> Vec<Found> {
    let mut next_line = 0;
    let on_line = |offset: usize| {
        if offset < next_line {
            return None;
        }
        next_line = line_end(text, offset) + 1;
        definition(text, line_start(text, offset))
    };
    match offsets {
        Some(offsets) => offsets.iter().copied().filter_map(on_line).collect(),
        None => memmem::find_iter(text, b"define").filter_map(on_line).collect(),
    }
}

fn definition(text: &[u8], line: usize) -> Option<Found> {
    let mut end = line_end(text, line);
    let directive = text[line..end].trim_ascii_start();
    let after_keyword = directive.strip_prefix(b"#")?.trim_ascii_start().strip_prefix(b"define")?;
    let rest = after_keyword.trim_ascii_start();
    let length = rest.iter().take_while(|&&byte| is_word_byte(byte)).count();
    if length == 0 || rest.len() == after_keyword.len() {
        return None;
    }
    let (start, name) = (end - directive.len(), end - rest.len());
    while end < text.len() && matches!(text[..end], [.., b'\\'] | [.., b'\\', b'\r']) {
        end = line_end(text, end + 1);
    }
    Some(Found::new("macro", name..name + length, text).spanning(start..end))
}
