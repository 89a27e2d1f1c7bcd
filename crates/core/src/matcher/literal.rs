//! Case-sensitive literals, found with memchr. They may be far larger than a regex could be.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use encoding_rs::Encoding;
use memchr::memmem::Finder;
use regex_automata::util::look::{Look, LookMatcher};
use regex_syntax::is_word_byte;
use unicode_normalization::UnicodeNormalization;

use super::Need;
use super::many::Many;

/// A few shorter literals are found sooner by one automaton.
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

    pub fn is_ascii(&self) -> bool {
        self.lines.iter().all(|line| line.is_ascii())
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
}

pub struct Literals {
    each: Vec<Anchored>,
    /// Finds their longest lines together, where they are many and short.
    table: Option<Many>,
    /// With a CR before each line break.
    longest_match: usize,
    whole_words: bool,
}

impl Literals {
    pub fn suit(literals: &[Literal]) -> bool {
        let is_blank = |literal: &Literal| literal.lines.iter().all(|line| line.is_empty());
        matches!(literals, [only] if !is_blank(only))
            || literals.iter().any(|it| it.length() > LONG_LITERAL)
            || Literals::suit_a_table(literals)
    }

    fn suit_a_table(literals: &[Literal]) -> bool {
        let fits = |it: &Literal| {
            it.lines[it.longest_line()].len() >= Many::SHORTEST && it.length() <= LONG_LITERAL
        };
        literals.len() >= Many::FEWEST && literals.iter().all(fits)
    }

    pub fn new(literals: Vec<Literal>, whole_words: bool) -> Literals {
        let anchors = literals.iter().map(|it| it.lines[it.longest_line()].to_vec());
        let table = Literals::suit_a_table(&literals).then(|| Many::new(anchors.collect()));
        let longest_match =
            literals.iter().map(|it| it.length() + it.lines.len()).max().unwrap_or(0);
        let each = literals.into_iter().map(|literal| {
            let anchor = literal.longest_line();
            Anchored { finder: Finder::new(&literal.lines[anchor]).into_owned(), literal, anchor }
        });
        Literals { each: each.collect(), table, longest_match, whole_words }
    }

    pub fn need(&self) -> Need {
        Need::Any(self.each.iter().map(|it| Need::Text(it.finder.needle().to_vec())).collect())
    }

    /// The match that starts first. Of several, that of the earliest literal.
    pub fn find(&self, text: &[u8], from: usize) -> Option<Range<usize>> {
        if let Some(table) = &self.table {
            return self.find_by_table(table, text, from);
        }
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
        let reached = &text[..text.len().min(starts.end + self.longest_match)];
        let mut at = starts.start;
        loop {
            at += anchored.finder.find(reached.get(at..)?)?;
            if let Some(found) = self.match_around(anchored, text, starts.start, at) {
                return Some(found).filter(|found| found.start < starts.end);
            }
            at += 1;
        }
    }

    fn find_by_table(&self, table: &Many, text: &[u8], from: usize) -> Option<Range<usize>> {
        let (mut places, mut first) = (from..text.len(), None);
        while let Some(place) = table.find(text, places.clone()) {
            for (number, at) in table.shown_at(text, place) {
                let anchored = &self.each[number];
                if at >= from
                    && text[at..].starts_with(anchored.finder.needle())
                    && let Some(Range { start, end }) = self.match_around(anchored, text, from, at)
                {
                    first = Some(first.unwrap_or((start, number, end)).min((start, number, end)));
                    // A longer literal may start as early, and show later.
                    places.end = places.end.min(start + self.longest_match);
                }
            }
            places.start = place + table.stride;
        }
        first.map(|(start, _, end)| start..end)
    }

    /// The match, from `from` on, whose longest line is known to start at `at`.
    fn match_around(
        &self,
        anchored: &Anchored,
        text: &[u8],
        from: usize,
        at: usize,
    ) -> Option<Range<usize>> {
        let found = anchored.literal.around(&text[from..], anchored.anchor, at - from)?;
        Some(from + found.start..from + found.end).filter(|found| {
            let ends_word = |beside: Option<&u8>, look, at| match beside {
                // The library searches a table even for these.
                Some(byte) if byte.is_ascii() => !is_word_byte(*byte),
                _ => LookMatcher::new().matches(look, text, at),
            };
            !self.whole_words
                || ends_word(text[..found.start].last(), Look::WordStartHalfUnicode, found.start)
                    && ends_word(text.get(found.end), Look::WordEndHalfUnicode, found.end)
        })
    }
}
