//! Finds the places in one file that best answer the query, and their most telling lines.
//!
//! A passage is cut to the definition that its caller finds there, if any. No two passages overlap.

use std::ops::Range;

use bstr::ByteSlice;

use crate::finder::Occurrence;
use crate::heads::is_defined_at;
use crate::query::Kind;
use crate::score::Scorer;

/// Words within this many bytes of each other are taken to be about one thing.
const WINDOW_BYTES: usize = 600;
/// A further line is shown if it adds this share of what the first one shows.
const TELLING: f32 = 0.25;
/// What a word counts in the name of a definition, and what that whole name does, against 1 elsewhere.
const IN_HEAD: f32 = 1.5;
const NAME_IN_HEAD: f32 = 4.;
/// A term that a file has this often starts to lose its worth there.
const COMMON_COUNT: f32 = 20.;
/// Imports name many things and do none of them.
const IN_IMPORT: f32 = 0.2;
const IMPORTS: [&str; 7] = ["import ", "from ", "use ", "using ", "#include", "require ", "alias "];

pub struct Passage {
    /// Whole lines.
    pub bytes: Range<usize>,
    /// In order, the first place of a term on each of its most telling lines.
    pub telling: Vec<usize>,
    /// Compares the passages of one query.
    pub worth: f32,
}

pub struct Passages<'a> {
    scorer: &'a Scorer<'a>,
    text: &'a [u8],
    /// In the order of the text.
    found: Vec<Occurrence>,
    /// A line that a stack frame names.
    frame: Option<usize>,
    /// Of each term. Once the file has been chosen, what is all over it says little about where to look.
    worth: Vec<f32>,
    is_weighed: bool,
}

impl<'a> Passages<'a> {
    pub fn new(scorer: &'a Scorer, path: &[u8], text: &'a [u8]) -> Passages<'a> {
        let mut found = Vec::new();
        scorer.ranker.finder.find(text, |occurrence| found.push(occurrence));
        found.sort_by_key(|occurrence| occurrence.at);
        let frame = scorer.ranker.query.mentions.of(path).line.and_then(|line| {
            let start = text.find_iter("\n").nth((line as usize).checked_sub(2)?)? + 1;
            (start < text.len()).then_some(start)
        });
        Passages { scorer, text, found, frame, worth: scorer.worth.clone(), is_weighed: false }
    }

    /// What the closeness of the query's words adds to the file's score.
    pub fn score(&self) -> f32 {
        let terms = &self.scorer.ranker.query.terms;
        let words: Vec<_> =
            self.found.iter().copied().filter(|it| terms[it.term].kind.is_word()).collect();
        self.scorer.passage_score(self.best_window(&words).0)
    }

    /// The best passage that is left. `definition_at` gives the lines of the definition around a byte.
    pub fn next(
        &mut self,
        most_lines: usize,
        definition_at: impl FnOnce(usize) -> Option<Range<usize>>,
    ) -> Option<Passage> {
        // A file that only its path speaks for is shown by its first line.
        let is_first = !std::mem::replace(&mut self.is_weighed, true);
        if is_first {
            self.weigh_by_place();
        }
        let (worth, window) = self.best_window(&self.found);
        let near = &self.found[window];
        let best = self.telling_lines(near, 1).first().copied();
        let start = self.text.find_not_byteset(b" \t\r\n").filter(|_| is_first);
        let frame = self.frame.take().filter(|&at| self.holds_term_near(at));
        let anchor = frame.or(best).or(start)?;

        let line = self.line_around(anchor);
        let lines_near = || match (near.first(), near.last(), frame) {
            (Some(first), Some(last), None) => {
                self.line_around(first.at).start..self.line_around(last.at).end
            }
            _ => line.clone(),
        };
        let bytes = definition_at(self.past_comment(anchor)).unwrap_or_else(lines_near);
        let bytes = bytes.start.min(line.start)..bytes.end.max(line.end);
        let inside: Vec<_> = self.found.extract_if(.., |it| bytes.contains(&it.at)).collect();
        let mut telling = self.telling_lines(&inside, most_lines);
        if !telling.iter().any(|at| line.contains(at)) {
            telling.insert(0, anchor);
        }
        telling.truncate(most_lines);
        telling.sort_unstable();
        Some(Passage { bytes, telling, worth })
    }

    /// A trace from another version of the file may point anywhere.
    fn holds_term_near(&self, at: usize) -> bool {
        let line = self.line_around(at);
        self.found.iter().any(|it| line.start < it.at + WINDOW_BYTES && it.at < line.end)
    }

    fn weigh_by_place(&mut self) {
        let mut found = std::mem::take(&mut self.found);
        let (mut line, mut counts) = (0..0, vec![0f32; self.worth.len()]);
        for Occurrence { term, at, strength } in &mut found {
            counts[*term] += 1.;
            if !line.contains(at) {
                line = self.line_around(*at);
            }
            let is_name = matches!(self.scorer.ranker.query.terms[*term].kind, Kind::Name(_));
            if IMPORTS.iter().any(|import| self.text[line.clone()].starts_with(import.as_bytes())) {
                *strength *= IN_IMPORT;
            } else if is_defined_at(self.text, *at) {
                *strength *= if is_name { NAME_IN_HEAD } else { IN_HEAD };
            }
        }
        self.found = found;
        for (worth, count) in self.worth.iter_mut().zip(counts) {
            *worth /= (1. + count / COMMON_COUNT).sqrt();
        }
    }

    /// The worth of the best window, and its occurrences.
    fn best_window(&self, found: &[Occurrence]) -> (f32, Range<usize>) {
        // For each term: how often it is in the window, up to once each, and the strength beyond that.
        let mut sums = vec![(0f32, 0f32); self.worth.len()];
        let mut change = |&Occurrence { term, strength, .. }: &Occurrence, sign: f32| {
            let value =
                |(count, extra): (f32, f32)| count / (count + 0.5) + extra / (1. + extra / 4.);
            let before = sums[term];
            sums[term] =
                (before.0 + sign * strength.min(1.), before.1 + sign * (strength - 1.).max(0.));
            self.worth[term] * (value(sums[term]) - value(before))
        };
        let (mut best, mut worth, mut first) = ((0., 0..0), 0., 0);
        for (last, occurrence) in found.iter().enumerate() {
            worth += change(occurrence, 1.);
            while found[first].at + WINDOW_BYTES < occurrence.at {
                worth += change(&found[first], -1.);
                first += 1;
            }
            if worth > best.0 * 1.001 {
                best = (worth, first..last + 1);
            }
        }
        best
    }

    /// Best first. Each adds the most to what those before it show.
    fn telling_lines(&self, found: &[Occurrence], most: usize) -> Vec<usize> {
        let is_one_line =
            |one: &Occurrence, next: &Occurrence| !self.text[one.at..next.at].contains(&b'\n');
        let show = |line: &[Occurrence], shown: &mut [f32]| -> f32 {
            let gains = line.iter().map(|&Occurrence { term, strength, .. }| {
                let gain = (strength - shown[term]).max(0.);
                shown[term] += gain;
                gain * self.worth[term]
            });
            gains.sum()
        };
        let (mut shown, mut chosen, mut least) = (vec![0.; self.worth.len()], Vec::new(), 0.);
        while chosen.len() < most {
            let lines =
                found.chunk_by(is_one_line).map(|line| (show(line, &mut shown.clone()), line));
            let best = lines.reduce(|best, line| if line.0 > best.0 { line } else { best });
            let Some((gain, line)) = best.filter(|(gain, _)| *gain > least) else { break };
            least = least.max(gain * TELLING);
            show(line, &mut shown);
            chosen.push(line[0].at);
        }
        chosen
    }

    /// A comment speaks of the code that follows it without a gap.
    fn past_comment(&self, at: usize) -> usize {
        let mut start = self.line_around(at).start;
        for (number, line) in self.text[start..].lines_with_terminator().enumerate() {
            match line.trim_ascii_start() {
                [] => break,
                [b'/', b'/' | b'*', ..] | [b'*' | b'@', ..] | [b'-', b'-', ..] => {
                    start += line.len()
                }
                [b'#', next, ..] if !next.is_ascii_alphabetic() => start += line.len(),
                _ if number == 0 => break,
                code => return start + line.len() - code.len(),
            }
        }
        at
    }

    /// With its line break.
    fn line_around(&self, at: usize) -> Range<usize> {
        let start = self.text[..at].rfind_byte(b'\n').map_or(0, |before| before + 1);
        start..self.text[at..].find_byte(b'\n').map_or(self.text.len(), |after| at + after + 1)
    }
}
