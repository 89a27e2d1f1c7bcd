//! The literal text that a regex cannot match without.
//!
//! Invariant: some one line of every match meets the requirement, so text that does not can be passed
//! over. In doubt it asks for less. It knows nothing of who uses it: a prefilter or the index.

use bstr::ByteSlice;
use regex_syntax::hir::{Class, Hir, HirKind};

/// How many spellings of one run of a pattern are followed.
const MAX_SPELLINGS: usize = 16;
const MAX_CLASS_SIZE: usize = 6;

/// The characters outside ASCII that match an ASCII letter when case is ignored: the Kelvin sign and the
/// long s. A folded need leaves them out, so text that holds one must be taken to meet every need.
pub const ASCII_LOOKALIKES: [(char, char); 2] = [('\u{212A}', 'k'), ('\u{17F}', 's')];

pub fn holds_ascii_lookalike(text: &[u8]) -> bool {
    let holds = |lookalike: char| text.contains_str(lookalike.encode_utf8(&mut [0; 4]));
    !text.is_ascii() && ASCII_LOOKALIKES.iter().any(|&(lookalike, _)| holds(lookalike))
}

/// The text as a folded need sees it. None if that is the text itself.
pub fn with_ascii_for_lookalikes(text: &[u8]) -> Option<Vec<u8>> {
    let replace = |text: Vec<u8>, (lookalike, letter): (char, char)| {
        text.replace(lookalike.to_string(), letter.to_string())
    };
    holds_ascii_lookalike(text).then(|| ASCII_LOOKALIKES.into_iter().fold(text.into(), replace))
}

#[derive(Clone, Debug)]
pub enum Need {
    Text(Vec<u8>),
    /// With no parts, this needs nothing.
    All(Vec<Need>),
    Any(Vec<Need>),
}

/// What some one line of each match holds.
#[derive(Clone)]
pub struct Needed {
    pub need: Need,
    /// Its ASCII letters are in lower case, and stand for either case.
    pub is_folded: bool,
}

impl Needed {
    pub fn by(hir: &Hir, spans_lines: bool) -> Needed {
        let is_folded = ignores_case(hir);
        Needed { need: Analysis { folds: is_folded, spans_lines }.need(hir), is_folded }
    }

    /// What a match of any of them holds.
    pub fn any_of(mut each: Vec<Needed>) -> Needed {
        if each.len() == 1 {
            return each.remove(0);
        }
        let is_folded = each.iter().any(|it| it.is_folded);
        let need = Need::Any(each.into_iter().map(|it| it.need).collect());
        Needed { need: if is_folded { need.folded() } else { need }, is_folded }
    }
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

impl Need {
    /// Literals of which each match holds one, if there are any that are worth looking for.
    pub fn best_literals(&self) -> Option<Vec<Vec<u8>>> {
        match self {
            Need::Text(text) => {
                (text.len() > 1 && !text.trim().is_empty()).then(|| vec![text.clone()])
            }
            Need::All(parts) => parts.iter().max_by_key(|part| part.strength())?.best_literals(),
            Need::Any(parts) => {
                Some(parts.iter().map(Need::best_literals).collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }

    fn folded(self) -> Need {
        match self {
            Need::Text(text) => Need::Text(text.to_ascii_lowercase()),
            Need::All(parts) => Need::All(parts.into_iter().map(Need::folded).collect()),
            Need::Any(parts) => Need::Any(parts.into_iter().map(Need::folded).collect()),
        }
    }

    /// The length of the shortest text that meets it, as a guess at how rare that is.
    fn strength(&self) -> usize {
        match self {
            Need::Text(text) => text.len(),
            Need::All(parts) => parts.iter().map(Need::strength).max().unwrap_or(0),
            Need::Any(parts) => parts.iter().map(Need::strength).min().unwrap_or(0),
        }
    }
}

type Spellings = Vec<Vec<u8>>;

struct Analysis {
    folds: bool,
    spans_lines: bool,
}

impl Analysis {
    fn need(&self, hir: &Hir) -> Need {
        match hir.kind() {
            HirKind::Concat(parts) => self.need_of_sequence(parts),
            HirKind::Alternation(parts) => {
                Need::Any(parts.iter().map(|part| self.need(part)).collect())
            }
            HirKind::Repetition(repetition) if repetition.min > 0 => self.need(&repetition.sub),
            _ => self.spellings(hir).map_or(Need::All(Vec::new()), one_of),
        }
    }

    fn need_of_sequence(&self, parts: &[Hir]) -> Need {
        let (mut needs, mut run) = (Vec::new(), vec![Vec::new()]);
        for part in parts {
            let spellings = self.spellings(part);
            if spellings.as_ref().is_some_and(|next| extend(&mut run, next)) {
                continue;
            }
            needs.push(one_of(run));
            run = spellings.unwrap_or_else(|| {
                needs.push(self.need(part));
                vec![Vec::new()]
            });
        }
        needs.push(one_of(run));
        if self.spans_lines {
            // The parts may lie on different lines, so only one can be asked for.
            needs = needs.into_iter().max_by_key(Need::strength).into_iter().collect();
        }
        Need::All(needs)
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

fn one_of(spellings: Spellings) -> Need {
    let longest_line =
        |text: &Vec<u8>| text.split_str("\n").max_by_key(|line| line.len()).map(Vec::from);
    Need::Any(spellings.iter().filter_map(longest_line).map(Need::Text).collect())
}
