//! Items of Python: a logical line with its decorators, and the more deeply indented lines as its body.

use super::item::{Content, Item};
use crate::lexer::python::string_end;
use crate::lines::line_end;
use crate::role::Marks;

/// A logical line, from its first token through its last.
#[derive(Clone, Copy)]
struct Line {
    start: usize,
    end: usize,
    indent: usize,
    unclosed: bool,
}

pub struct Splitter<'a> {
    text: &'a [u8],
    offset: usize,
    ahead: Option<Line>,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a [u8], start: usize) -> Self {
        Self { text, offset: start, ahead: None }
    }

    fn next_line(&mut self) -> Option<Line> {
        let mut indent = 0;
        loop {
            match *self.text.get(self.offset)? {
                b' ' => indent += 1,
                b'\t' => indent += 8 - indent % 8,
                b'\n' | b'\r' | b'\x0c' => indent = 0,
                b'#' => self.offset = line_end(self.text, self.offset) - 1,
                _ => return Some(self.rest_of_line(indent)),
            }
            self.offset += 1;
        }
    }

    fn rest_of_line(&mut self, indent: usize) -> Line {
        let text = self.text;
        let (start, mut at) = (self.offset, self.offset);
        let mut end = start + 1;
        let mut brackets = 0_usize;
        let mut unclosed = false;
        while let Some(&byte) = text.get(at) {
            at += 1;
            match byte {
                b'\n' if brackets == 0 => break,
                b' ' | b'\t' | b'\r' | b'\n' => continue,
                b'#' => {
                    at = line_end(text, at);
                    continue;
                }
                b'\\' => {
                    at = text.len().min(line_end(text, at) + 1);
                    continue;
                }
                b'(' | b'[' | b'{' => brackets += 1,
                b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
                b'"' | b'\'' => {
                    let closed = string_end(text, at - 1, 0, &mut Marks::ignored());
                    // A missing quote does no harm if the string stops with its line.
                    unclosed |= closed.is_err_and(|given_up| given_up > line_end(text, at));
                    at = closed.unwrap_or_else(|given_up| given_up);
                }
                _ => {}
            }
            end = at;
        }
        self.offset = at;
        Line { start, end, indent, unclosed: unclosed || brackets > 0 }
    }
}

impl Iterator for Splitter<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let mut head = self.ahead.take().or_else(|| self.next_line())?;
        let start = head.start;
        let mut last = head;
        while let Some(line) = self.next_line() {
            if line.indent > head.indent {
                last = line;
            } else if line.indent == head.indent && self.text[head.start] == b'@' {
                (head, last) = (line, line);
            } else {
                self.ahead = Some(line);
                break;
            }
        }
        let mut item = Item { unclosed: last.unclosed, ..Item::new(start..last.end) };
        if last.end > head.end {
            item.add_hole(head.end..last.end, Content::Body);
        }
        Some(item)
    }
}
