//! The literal text, and the classes of characters, that a regex cannot match without.
//!
//! Invariant: some one line of every match meets the requirement, so text that does not can be passed
//! over. In doubt it asks for less. It knows nothing of who uses it: a prefilter or the index.

use bstr::ByteSlice;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::class_sequence::{LONGEST_SEQUENCE, Sequence, held_sequences, other_characters};

/// How many spellings of one run of a pattern are followed.
const MAX_SPELLINGS: usize = 16;
const MAX_CLASS_SIZE: usize = 6;
/// A text of this length leaves little for classes to rule out.
const STRONG_TEXT: usize = 8;

/// The characters outside ASCII that match an ASCII letter when case is ignored: the Kelvin sign and the
/// long s. A folded requirement leaves them out, so text that holds one must be taken to meet every requirement.
pub const ASCII_LOOKALIKES: [(char, char); 2] = [('\u{212A}', 'k'), ('\u{17F}', 's')];

pub fn holds_ascii_lookalike(text: &[u8]) -> bool {
    let holds = |lookalike: char| text.contains_str(lookalike.encode_utf8(&mut [0; 4]));
    !text.is_ascii() && ASCII_LOOKALIKES.iter().any(|&(lookalike, _)| holds(lookalike))
}

/// The text as a folded requirement sees it. None if that is the text itself.
pub fn with_ascii_for_lookalikes(text: &[u8]) -> Option<Vec<u8>> {
    let replace = |text: Vec<u8>, (lookalike, letter): (char, char)| {
        text.replace(lookalike.to_string(), letter.to_string())
    };
    holds_ascii_lookalike(text).then(|| ASCII_LOOKALIKES.into_iter().fold(text.into(), replace))
}

#[derive(Clone, Debug)]
pub enum Requirement {
    Text(Vec<u8>),
    /// ASCII characters of these classes, one after the other. The line's end counts as a line break.
    Classes(Sequence),
    /// At least this many bytes.
    Length(usize),
    /// With no parts, this needs nothing.
    All(Vec<Requirement>),
    Any(Vec<Requirement>),
}

/// What some one line of each match holds.
#[derive(Clone)]
pub struct Required {
    pub requirement: Requirement,
    /// Its ASCII letters are in lower case, and stand for either case.
    pub is_folded: bool,
}

impl Required {
    pub fn by(hir: &Hir, spans_lines: bool) -> Required {
        let is_folded = ignores_case(hir);
        Required {
            requirement: Analysis { folds: is_folded, spans_lines }.requirement(hir),
            is_folded,
        }
    }

    /// Adds the classes that `hir` needs, where its texts say little. It must not match across lines.
    pub fn with_classes(self, hir: &Hir) -> Required {
        if self.requirement.strength() >= STRONG_TEXT {
            return self;
        }
        let classes = match hir.kind() {
            HirKind::Alternation(parts) if parts.len() <= MAX_SPELLINGS => {
                Requirement::Any(parts.iter().map(classes_of).collect())
            }
            _ => classes_of(hir),
        };
        Required { requirement: Requirement::All(vec![self.requirement, classes]), ..self }
    }

    /// What a match of any of them holds.
    pub fn any_of(mut each: Vec<Required>) -> Required {
        if each.len() == 1 {
            return each.remove(0);
        }
        let is_folded = each.iter().any(|it| it.is_folded);
        let requirement = Requirement::Any(each.into_iter().map(|it| it.requirement).collect());
        Required {
            requirement: if is_folded { requirement.folded() } else { requirement },
            is_folded,
        }
    }
}

/// A match is all ASCII and holds the sequences, or it holds the first byte of some other character.
fn classes_of(hir: &Hir) -> Requirement {
    let Some(others) = other_characters(hir) else { return Requirement::All(Vec::new()) };
    let first_byte = |character: char| character.encode_utf8(&mut [0; 4]).as_bytes()[0];
    let mut firsts =
        Vec::from_iter(others.iter().flat_map(|it| first_byte(it.start())..=first_byte(it.end())));
    firsts.dedup();
    let in_ascii = held_sequences(hir)
        .map(|all| Requirement::All(all.into_iter().map(Requirement::Classes).collect()));
    let beyond = firsts.into_iter().map(|byte| Requirement::Text(vec![byte]));
    let length =
        Requirement::Length(hir.properties().minimum_len().unwrap_or(0).min(LONGEST_SEQUENCE));
    Requirement::All(vec![length, Requirement::Any(beyond.chain(in_ascii).collect())])
}

/// Whether some letter is spelled out in both its cases, as ignoring case does.
fn ignores_case(hir: &Hir) -> bool {
    let HirKind::Class(class) = hir.kind() else {
        return hir.kind().subs().iter().any(ignores_case);
    };
    let members = Analysis { folds: false, spans_lines: false }.members(class).unwrap_or_default();
    members
        .iter()
        .any(|it| it[0].is_ascii_uppercase() && members.contains(&it.to_ascii_lowercase()))
}

impl Requirement {
    /// Literals of which each match holds one, if there are any that are worth looking for.
    pub fn best_literals(&self) -> Option<Vec<Vec<u8>>> {
        match self {
            Requirement::Text(text) => {
                (text.len() > 1 && !text.trim().is_empty()).then(|| vec![text.clone()])
            }
            Requirement::Classes(_) | Requirement::Length(_) => None,
            Requirement::All(parts) => {
                parts.iter().max_by_key(|part| part.strength())?.best_literals()
            }
            Requirement::Any(parts) => Some(
                parts.iter().map(Requirement::best_literals).collect::<Option<Vec<_>>>()?.concat(),
            ),
        }
    }

    fn folded(self) -> Requirement {
        match self {
            Requirement::Text(text) => Requirement::Text(text.to_ascii_lowercase()),
            Requirement::Classes(_) | Requirement::Length(_) => self,
            Requirement::All(parts) => {
                Requirement::All(parts.into_iter().map(Requirement::folded).collect())
            }
            Requirement::Any(parts) => {
                Requirement::Any(parts.into_iter().map(Requirement::folded).collect())
            }
        }
    }

    /// The length of the shortest text that meets it, as a guess at how rare that is.
    fn strength(&self) -> usize {
        match self {
            Requirement::Text(text) => text.len(),
            Requirement::Classes(_) | Requirement::Length(_) => 0,
            Requirement::All(parts) => parts.iter().map(Requirement::strength).max().unwrap_or(0),
            Requirement::Any(parts) => parts.iter().map(Requirement::strength).min().unwrap_or(0),
        }
    }
}

type Spellings = Vec<Vec<u8>>;

struct Analysis {
    folds: bool,
    spans_lines: bool,
}

impl Analysis {
    fn requirement(&self, hir: &Hir) -> Requirement {
        match hir.kind() {
            HirKind::Concat(parts) => self.requirement_of_sequence(parts),
            HirKind::Alternation(parts) => {
                Requirement::Any(parts.iter().map(|part| self.requirement(part)).collect())
            }
            HirKind::Repetition(repetition) if repetition.min > 0 => {
                self.requirement(&repetition.sub)
            }
            _ => self.spellings(hir).map_or(Requirement::All(Vec::new()), one_of),
        }
    }

    fn requirement_of_sequence(&self, parts: &[Hir]) -> Requirement {
        let (mut requirements, mut run) = (Vec::new(), vec![Vec::new()]);
        for part in parts {
            let spellings = self.spellings(part);
            if spellings.as_ref().is_some_and(|next| extend(&mut run, next)) {
                continue;
            }
            requirements.push(one_of(run));
            run = spellings.unwrap_or_else(|| {
                requirements.push(self.requirement(part));
                vec![Vec::new()]
            });
        }
        requirements.push(one_of(run));
        if self.spans_lines {
            // The parts may lie on different lines, so only one can be asked for.
            requirements =
                requirements.into_iter().max_by_key(Requirement::strength).into_iter().collect();
        }
        Requirement::All(requirements)
    }

    /// Every text that `hir` can match, if they are few.
    fn spellings(&self, hir: &Hir) -> Option<Spellings> {
        let mut all = match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => vec![Vec::new()],
            HirKind::Literal(literal) => vec![literal.0.to_vec()],
            HirKind::Class(class) => self.members(class)?,
            HirKind::Repetition(repetition) if repetition.max == Some(1) => {
                [self.spellings(&repetition.sub)?, vec![Vec::new()]].concat()
            }
            HirKind::Repetition(_) | HirKind::Capture(_) => return None,
            HirKind::Concat(parts) => {
                let mut all = vec![Vec::new()];
                for part in parts {
                    extend(&mut all, &self.spellings(part)?).then_some(())?;
                }
                all
            }
            HirKind::Alternation(parts) => {
                parts.iter().map(|part| self.spellings(part)).collect::<Option<Vec<_>>>()?.concat()
            }
        };
        if self.folds {
            all.iter_mut().for_each(|text| text.make_ascii_lowercase());
        }
        all.sort();
        all.dedup();
        (all.len() <= MAX_SPELLINGS).then_some(all)
    }

    fn members(&self, class: &Class) -> Option<Spellings> {
        let members: Spellings = match class {
            Class::Bytes(class) => {
                let bytes = class.iter().flat_map(|range| range.start()..=range.end());
                bytes.take(MAX_CLASS_SIZE + 1).map(|byte| vec![byte]).collect()
            }
            Class::Unicode(class) => {
                let characters = || class.iter().flat_map(|range| range.start()..=range.end());
                let is_stood_for = |character: &char| {
                    let holds =
                        |letter| characters().take(MAX_CLASS_SIZE).any(|other| other == letter);
                    ASCII_LOOKALIKES
                        .iter()
                        .any(|&(lookalike, letter)| *character == lookalike && holds(letter))
                };
                let kept =
                    characters().filter(|character| !(self.folds && is_stood_for(character)));
                kept.take(MAX_CLASS_SIZE + 1)
                    .map(|character| character.to_string().into_bytes())
                    .collect()
            }
        };
        (members.len() <= MAX_CLASS_SIZE).then_some(members)
    }
}

/// Appends each of `next` to each of `run`, unless that makes too many.
fn extend(run: &mut Spellings, next: &Spellings) -> bool {
    match &next[..] {
        _ if run.len() * next.len() > MAX_SPELLINGS => return false,
        [only] => run.iter_mut().for_each(|text| text.extend(only)),
        _ => {
            *run = run
                .iter()
                .flat_map(|start| next.iter().map(|end| [&start[..], end].concat()))
                .collect()
        }
    }
    true
}

fn one_of(spellings: Spellings) -> Requirement {
    let longest_line =
        |text: &Vec<u8>| text.split_str("\n").max_by_key(|line| line.len()).map(Vec::from);
    Requirement::Any(spellings.iter().filter_map(longest_line).map(Requirement::Text).collect())
}
