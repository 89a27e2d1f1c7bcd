//! The sequences of character classes that a regex cannot match without, such as four digits and a dash.
//!
//! Invariant: a match that is all ASCII holds each sequence, counting the line break behind it. Nothing is said of
//! other matches. It knows nothing of how they are looked for.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};

/// A bit for each ASCII character.
pub type Members = u128;
pub type Sequence = Vec<Members>;

pub const LONGEST_SEQUENCE: usize = 256;
const LINE_END: Members = 1 << b'\n' | 1 << b'\r';
/// Below this `rarity`, a sequence is in most lines.
const LEAST_RARITY: f32 = 4.0;

/// The rarest. None if it has none that is worth looking for. `syntax` must not match across lines.
pub fn required_sequence(syntax: &Hir) -> Option<Sequence> {
    let rated = held_sequences(syntax)?.into_iter().map(|sequence| (rarity(&sequence), sequence));
    let (rarity, rarest) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (rarity >= LEAST_RARITY).then_some(rarest)
}

/// Each match that is all ASCII holds all of these. None if there is no such match.
pub fn held_sequences(syntax: &Hir) -> Option<Vec<Sequence>> {
    let Shape { start, end, mut inside, .. } = Shape::of(syntax)?;
    inside.extend([start, end]);
    Some(inside)
}

/// The characters beyond ASCII that a match can hold. None if it can hold bytes that are no character.
pub fn other_characters(syntax: &Hir) -> Option<ClassUnicode> {
    let mut all = match syntax.kind() {
        HirKind::Literal(literal) => {
            let characters = str::from_utf8(&literal.0).ok()?.chars();
            ClassUnicode::new(characters.map(|it| ClassUnicodeRange::new(it, it)))
        }
        HirKind::Class(Class::Unicode(class)) => class.clone(),
        HirKind::Class(Class::Bytes(class)) => class.to_unicode_class()?,
        other => other.subs().iter().try_fold(ClassUnicode::empty(), |mut all, part| {
            all.union(&other_characters(part)?);
            Some(all)
        })?,
    };
    all.difference(&ClassUnicode::new([ClassUnicodeRange::new('\0', '\x7F')]));
    Some(all)
}

/// A guess at how unlikely the sequence is at any one place in source code, as a negative logarithm.
pub fn rarity(sequence: &[Members]) -> f32 {
    let share_of = |byte: u8| match byte {
        b' ' => 0.15,
        b'a'..=b'z' => 0.016,
        b'_' | b'\n' | b'\t' => 0.03,
        b'!'..=b'~' => 0.004,
        _ => 0.0001,
    };
    let of_run = |run: &[Members]| {
        let share: f32 = (0..128).filter(|byte| run[0] >> byte & 1 == 1).map(share_of).sum();
        // Characters of a kind come in runs.
        -share.min(1.0).ln() - (run.len() - 1) as f32 * share.clamp(0.75, 0.97).ln()
    };
    sequence.chunk_by(|a, b| a == b).map(of_run).sum()
}

/// What each ASCII match of a part of the regex starts with, ends with, and holds somewhere.
#[derive(Clone, Default)]
struct Shape {
    start: Sequence,
    end: Sequence,
    inside: Vec<Sequence>,
    /// The match is just its start, which is its end too.
    is_exact: bool,
}

impl Shape {
    /// None for a part that matches no ASCII text.
    fn of(syntax: &Hir) -> Option<Shape> {
        match syntax.kind() {
            // It takes no character, but says what comes next.
            HirKind::Look(Look::EndLF | Look::EndCRLF) => {
                Some(Shape { start: vec![LINE_END], ..Shape::default() })
            }
            HirKind::Empty | HirKind::Look(_) => Some(Shape::exactly([])),
            HirKind::Literal(literal) => {
                literal.0.is_ascii().then(|| Shape::exactly(literal.0.iter().map(|byte| 1 << byte)))
            }
            HirKind::Class(class) => Some(members_of(class))
                .filter(|&members| members != 0)
                .map(|it| Shape::exactly([it])),
            HirKind::Capture(capture) => Shape::of(&capture.sub),
            HirKind::Repetition(repetition) if repetition.min == 0 => Some(Shape::default()),
            HirKind::Repetition(repetition) => {
                // Both the first and the last so many repeats are there.
                let (once, count) = (Shape::of(&repetition.sub)?, repetition.min as usize);
                let repeats = if once.is_exact { count.min(LONGEST_SEQUENCE + 1) } else { 1 };
                let shape = (1..repeats).fold(once.clone(), |shape, _| shape.then(once.clone()));
                let is_whole = repetition.max == Some(repetition.min) && repeats == count;
                Some(Shape { is_exact: shape.is_exact && is_whole, ..shape })
            }
            HirKind::Concat(parts) => parts
                .iter()
                .try_fold(Shape::exactly([]), |shape, part| Some(shape.then(Shape::of(part)?))),
            HirKind::Alternation(parts) => parts.iter().filter_map(Shape::of).reduce(Shape::or),
        }
    }

    fn exactly(sequence: impl IntoIterator<Item = Members>) -> Shape {
        let start = Sequence::from_iter(sequence);
        Shape { end: start.clone(), start, inside: Vec::new(), is_exact: true }.shortened()
    }

    fn then(self, next: Shape) -> Shape {
        let mut seam = [&self.end[..], &next.start].concat();
        let start = if self.is_exact { seam.clone() } else { self.start };
        let end = if next.is_exact { seam.clone() } else { next.end };
        // Elsewhere the seam lives on in the start or the end.
        seam.truncate(if self.is_exact || next.is_exact { 0 } else { LONGEST_SEQUENCE });
        let mut inside = self.inside;
        inside.extend(next.inside.into_iter().chain((!seam.is_empty()).then_some(seam)));
        Shape { start, end, inside, is_exact: self.is_exact && next.is_exact }.shortened()
    }

    fn or(self, other: Shape) -> Shape {
        let is_exact = self.is_exact && other.is_exact && self.start.len() == other.start.len();
        let start = self.start.iter().zip(other.start).map(|(a, b)| a | b).collect();
        let end =
            self.end.iter().rev().zip(other.end.iter().rev()).map(|(a, b)| a | b).rev().collect();
        Shape { start, end, inside: Vec::new(), is_exact }
    }

    /// Of a sequence that is too long, only the start is followed.
    fn shortened(mut self) -> Shape {
        if self.end.len() > LONGEST_SEQUENCE {
            self.inside.push(self.end[..LONGEST_SEQUENCE].into());
            (self.end, self.is_exact) = (Vec::new(), false);
        }
        self.start.truncate(LONGEST_SEQUENCE);
        self
    }
}

fn members_of(class: &Class) -> Members {
    let ranges: Vec<(u32, u32)> = match class {
        Class::Unicode(class) => {
            class.iter().map(|it| (it.start().into(), it.end().into())).collect()
        }
        Class::Bytes(class) => {
            class.iter().map(|it| (it.start().into(), it.end().into())).collect()
        }
    };
    ranges
        .into_iter()
        .flat_map(|(first, last)| first..=last.min(127))
        .fold(0, |all, byte| all | 1 << byte)
}
