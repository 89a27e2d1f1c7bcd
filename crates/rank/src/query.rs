//! Reads a query, from one word to a whole bug report, into weighted terms.
//!
//! Terms are ordered by weight and then as they occur, so one text always gives the same sums. It knows
//! nothing of the files.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::english::{is_stop_word, root_of};
use crate::mentions::Mentions;
use crate::role::Role;
use crate::words;

/// Bounds the work for each file. The lightest terms of a long report are dropped.
const MAX_TERMS: usize = 512;
/// A longer run of letters is data, such as a hex dump, and would take long to build a matcher for.
const LONGEST_TERM: usize = 128;

/// A word's weight in the body of a report and in its code blocks, against 1 in its first line.
const IN_BODY: f32 = 0.3;
const IN_CODE_BLOCK: f32 = 0.18;
/// The weight of a single word as a name, where it is written as code and where it is not.
const CODE_NAME: f32 = 0.6;
const PLAIN_NAME: f32 = 0.2;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Kind {
    /// A word in any of its forms, by their root.
    Word(String),
    /// Two words in a row, in either order, by their roots.
    Pair(String, String),
    /// A whole identifier in any casing, folded.
    Name(String),
    /// Letters outside ASCII, in lower case, which are found as a substring.
    Foreign(String),
}

impl Kind {
    pub fn is_word(&self) -> bool {
        matches!(self, Kind::Word(_) | Kind::Foreign(_))
    }
}

#[derive(Debug)]
pub(crate) struct Term {
    pub kind: Kind,
    /// As first typed.
    pub spelling: String,
    pub weight: f32,
}

impl Term {
    /// Its spelling as it is, with a capital, and in capitals.
    pub fn casings(&self) -> Vec<String> {
        let word = &self.spelling;
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        let mut casings = vec![word.clone(), first.to_uppercase() + rest, word.to_uppercase()];
        casings.dedup();
        casings
    }
}

pub(crate) struct Query {
    pub(crate) terms: Vec<Term>,
    pub(crate) mentions: Mentions,
    /// The roles that it asks for by name.
    pub(crate) roles: Vec<Role>,
    pub(crate) is_report: bool,
}

impl Query {
    pub fn new(text: &str) -> Query {
        let text: String = text.trim().nfc().collect();
        let mut terms = Reader::read(&text, false);
        if !terms.iter().any(|term| term.kind.is_word()) {
            terms = Reader::read(&text, true);
        }
        let is_report = text.contains('\n');
        // A report speaks of tests and examples in passing.
        let roles = if is_report { Vec::new() } else { Role::asked_for_in(&text) };
        Query { terms, mentions: Mentions::new(&text), roles, is_report }
    }
}

#[derive(Default)]
struct Reader {
    terms: Vec<Term>,
    /// For each term: its number, its greatest emphasis, and how often it occurs.
    seen: HashMap<Kind, (usize, f32, f32)>,
    keeps_every_word: bool,
    emphasis: f32,
    last_root: Option<String>,
}

impl Reader {
    fn read(text: &str, keeps_every_word: bool) -> Vec<Term> {
        let mut reader = Reader { keeps_every_word, ..Reader::default() };
        let mut is_code = false;
        for (number, line) in text.lines().enumerate() {
            is_code ^= line.matches("```").count() % 2 == 1;
            reader.emphasis = match number {
                0 => 1.,
                _ if is_code => IN_CODE_BLOCK,
                _ => IN_BODY,
            };
            reader.last_root = None;
            reader.read_line(line);
        }
        let mut terms = reader.terms;
        terms.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        terms.truncate(MAX_TERMS);
        terms
    }

    fn read_line(&mut self, line: &str) {
        for token in line.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
            if !token.is_ascii() {
                self.read_foreign(token);
            }
            for identifier in token
                .split(|letter: char| !letter.is_ascii())
                .filter(|it| (1..=LONGEST_TERM).contains(&it.len()))
            {
                let start = identifier.as_ptr() as usize - line.as_ptr() as usize;
                self.read_identifier(identifier, &line[..start], &line[start + identifier.len()..]);
            }
        }
    }

    fn read_identifier(&mut self, identifier: &str, before: &str, after: &str) {
        let parts = words::split(identifier.as_bytes());
        let is_compound = parts.len() > 1;
        let mut has_word = false;
        for part in parts {
            let word = identifier[part].to_ascii_lowercase();
            let is_number = word.as_bytes()[0].is_ascii_digit();
            // Three digits may be a status or an error code.
            let is_noise = match is_number {
                true => !is_compound && word.len() != 3,
                false => word.len() < 2 || is_stop_word(word.as_bytes()),
            };
            if is_noise && !self.keeps_every_word {
                continue;
            }
            has_word = true;
            let root = root_of(&word).to_owned();
            self.add(Kind::Word(root.clone()), &word, 1.);
            if let Some(last) = self.last_root.replace(root.clone()).filter(|last| *last != root) {
                let [first, second] = if last < root { [last, root] } else { [root, last] };
                self.add(Kind::Pair(first, second), "", 1.);
            }
        }
        let is_code = identifier.contains('_')
            || identifier.starts_with(char::is_uppercase)
            || before.ends_with(['.', '`', ':'])
            || after.starts_with(['(', '`'])
            || before.is_empty() && after.is_empty();
        if has_word || is_compound {
            let name = words::fold(identifier.as_bytes()).map(char::from).collect();
            let share = if is_code { CODE_NAME } else { PLAIN_NAME };
            self.add(Kind::Name(name), identifier, if is_compound { 1. } else { share });
        }
    }

    fn read_foreign(&mut self, token: &str) {
        let letters: Vec<char> = token.to_lowercase().chars().collect();
        // Chinese, Japanese and Korean are searched by pairs of characters, as spaces do not mark their words.
        let is_unspaced = |letter: &char| *letter >= '\u{2E80}';
        for run in letters.chunk_by(|one, other| is_unspaced(one) == is_unspaced(other)) {
            let length = if is_unspaced(&run[0]) { run.len().min(2) } else { run.len() };
            for word in run
                .windows(length)
                .map(String::from_iter)
                .filter(|word| !word.is_ascii() && word.len() <= LONGEST_TERM)
            {
                self.add(Kind::Foreign(word.clone()), &word, 1.);
            }
        }
    }

    fn add(&mut self, kind: Kind, spelling: &str, share: f32) {
        let (number, emphasis, count) = self.seen.entry(kind.clone()).or_insert_with(|| {
            self.terms.push(Term { kind, spelling: spelling.to_owned(), weight: 0. });
            (self.terms.len() - 1, 0., 0.)
        });
        if self.emphasis * share > *emphasis {
            *emphasis = self.emphasis * share;
            self.terms[*number].spelling = spelling.to_owned();
        }
        *count += 1.;
        // Repeating a term can at most double it.
        self.terms[*number].weight = *emphasis * 2. * *count / (*count + 1.);
    }
}
