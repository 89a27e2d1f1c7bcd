//! Case-sensitive literals, found with memchr. They may be far larger than a regex could be.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use encoding_rs::Encoding;
use memchr::memmem::Finder;
use regex_automata::util::look::{Look, LookMatcher};
use unicode_normalization::UnicodeNormalization;

use super::Need;

/// Several shorter literals are found sooner by one automaton.
const LONG_LITERAL: usize = 4 << 10;
/// How far ahead the first of several literals is looked for at first.
const FIRST_REACH: usize = 256;

/// One spelling of a pattern. The break between two of its lines is LF or CRLF.
pub struct Literal {
    pub lines: Vec<Box<[u8]>>,
}

impl Literal {
    /// A pattern that is not UTF-8 is taken to be in the files' `encoding`.
    pub fn forms_of(patterns: &[Vec<u8>], encoding: Option<&'static Encoding>) -> Vec<Literal> {
        let mut literals = Vec::new();
        for pattern in patterns {
            let decoded = encoding
                .filter(|_| !pattern.is_utf8())
                .map(|it| it.decode_without_bom_handling(pattern).0);
            for form in normal_forms(decoded.as_ref().map_or(pattern, |text| text.as_bytes())) {
                literals.push(Literal {
                    lines: form.replace("\r\n", "\n").split_str("\n").map(Box::from).collect(),
                });
            }
        }
        literals
    }

    pub fn has_uppercase(&self) -> bool {
        self.lines.iter().any(|line| line.chars().any(char::is_uppercase))
    }

    pub fn length(&self) -> usize {
        self.lines.iter().map(|line| line.len() + 1).sum::<usize>() - 1
    }

    fn longest_line(&self) -> usize {
        (0..self.lines.len()).rev().max_by_key(|&line| self.lines[line].len()).unwrap_or(0)
    }

    /// The match in which its line number `anchor` starts at `at`.
    fn around(&self, text: &[u8], anchor: usize, at: usize) -> Option<Range<usize>> {
        let mut after = &text[at + self.lines[anchor].len()..];
        for line in &self.lines[anchor + 1..] {
            after = after
                .strip_prefix(b"\r")
                .unwrap_or(after)
                .strip_prefix(b"\n")?
                .strip_prefix(&**line)?;
        }
        let mut before = &text[..at];
        for line in self.lines[..anchor].iter().rev() {
            before = before.strip_suffix(b"\n")?;
            before = before.strip_suffix(b"\r").unwrap_or(before).strip_suffix(&**line)?;
        }
        Some(before.len()..text.len() - after.len())
    }
}

/// The text as it is, composed and decomposed, without repeats.
pub fn normal_forms(text: &[u8]) -> Vec<Cow<'_, [u8]>> {
    let mut forms = vec![Cow::from(text)];
    if let Some(text) = str::from_utf8(text).ok().filter(|text| !text.is_ascii()) {
        for form in [text.nfc().collect::<String>(), text.nfd().collect()] {
            if !forms.iter().any(|other| **other == *form.as_bytes()) {
                forms.push(form.into_bytes().into());
            }
        }
    }
    forms
}

/// A literal with the finder for its longest line.
struct Anchored {
    literal: Literal,
    anchor: usize,
    finder: Finder<'static>,
    /// With a CR before each line break.
    longest_match: usize,
}

pub struct Literals {
    each: Vec<Anchored>,
    whole_words: Option<LookMatcher>,
}

impl Literals {
    pub fn suit(literals: &[Literal]) -> bool {
        let is_blank = |literal: &Literal| literal.lines.iter().all(|line| line.is_empty());
        matches!(literals, [only] if !is_blank(only))
            || literals.iter().any(|it| it.length() > LONG_LITERAL)
    }

    pub fn new(literals: Vec<Literal>, whole_words: bool) -> Literals {
        let each = literals.into_iter().map(|literal| {
            let anchor = literal.longest_line();
            let finder = Finder::new(&literal.lines[anchor]).into_owned();
            Anchored {
                longest_match: literal.length() + literal.lines.len(),
                finder,
                literal,
                anchor,
            }
        });
        Literals { each: each.collect(), whole_words: whole_words.then(LookMatcher::new) }
    }

    pub fn need(&self) -> Need {
        Need::Any(self.each.iter().map(|it| Need::Text(it.finder.needle().to_vec())).collect())
    }

    pub fn find(&self, text: &[u8], from: usize) -> Option<Range<usize>> {
        // In growing steps, or each match of one literal would send the others to the end of the text.
        let mut reach = if self.each.len() == 1 { text.len() } else { FIRST_REACH };
        loop {
            let starts = from..from + reach;
            let found = self.each.iter().filter_map(|it| self.find_one(it, text, starts.clone()));
            match found.min_by_key(|found| found.start) {
                None if starts.end < text.len() => reach *= 4,
                first => return first,
            }
        }
    }

    fn find_one(
        &self,
        anchored: &Anchored,
        text: &[u8],
        starts: Range<usize>,
    ) -> Option<Range<usize>> {
        let Anchored { literal, anchor, finder, longest_match } = anchored;
        let is_word = |found: &Range<usize>| {
            self.whole_words.as_ref().is_none_or(|looks| {
                looks.matches(Look::WordStartHalfUnicode, text, found.start)
                    && looks.matches(Look::WordEndHalfUnicode, text, found.end)
            })
        };
        let (from, mut at) = (starts.start, starts.start);
        let reached = &text[..text.len().min(starts.end + *longest_match)];
        loop {
            at += finder.find(reached.get(at..)?)?;
            let found = literal.around(&text[from..], *anchor, at - from);
            if let Some(found) =
                found.map(|found| from + found.start..from + found.end).filter(is_word)
            {
                return Some(found).filter(|found| found.start < starts.end);
            }
            at += 1;
        }
    }
}
