//! Skips ahead to literals that each match of a regex holds.
//!
//! Invariant: it may stop where there is no match, but never passes one. It knows nothing of automata.

use std::ops::Range;

use memchr::arch::all::packedpair::Pair;
use regex_automata::MatchKind;
use regex_automata::util::prefilter::Prefilter as Exact;
use regex_syntax::hir::Hir;

use super::meter::{Meter, QUANTUM};
use super::required::Required;
use super::window_table::{CASE_BIT, WindowTable, holds_at};
use crate::platform::with_wide_vectors;

/// Text that holds a literal holds its start, and a short start bounds the cost of a false one.
const LONGEST_LITERAL: usize = 32;
/// What is searched between two looks at the clock. Every stride of a table divides it.
const PIECE_BYTES: usize = QUANTUM / 12 * 12;

pub enum Prefilter {
    Exact(Exact),
    Caseless(CaselessFinder),
    Table(WindowTable),
}

impl Prefilter {
    /// Stops somewhere inside a required literal. `is_slow` says that the regex would not skip ahead
    /// well by itself.
    pub fn of_required(required: &Required, is_slow: bool) -> Option<Prefilter> {
        let mut literals = required.requirement.best_literals()?;
        literals.iter_mut().for_each(|literal| literal.truncate(LONGEST_LITERAL));
        let wants_table =
            WindowTable::pays_for(literals.iter().map(Vec::len)) || required.is_folded && is_slow;
        match &literals[..] {
            [only] if required.is_folded => CaselessFinder::new(only).map(Prefilter::Caseless),
            _ if wants_table && literals.iter().all(|it| it.len() >= WindowTable::SHORTEST) => {
                Some(Prefilter::Table(WindowTable::new(literals)))
            }
            _ if is_slow && !required.is_folded => {
                Prefilter::if_fast(Exact::new(MatchKind::LeftmostFirst, &literals)?)
            }
            _ => None,
        }
    }

    /// Stops exactly where a match may start.
    pub fn of_prefixes(syntax: &Hir) -> Option<Prefilter> {
        Prefilter::if_fast(Exact::from_hir_prefix(MatchKind::LeftmostFirst, syntax)?)
    }

    fn if_fast(exact: Exact) -> Option<Prefilter> {
        exact.is_fast().then_some(Prefilter::Exact(exact))
    }

    /// Its first stop in `text[from..]`.
    #[inline]
    pub fn find(&self, text: &[u8], mut from: usize, meter: &mut Meter) -> Option<usize> {
        while from < text.len() {
            let end = text.len().min(from + PIECE_BYTES);
            let found = self.find_among(text, from..end, meter).filter(|&at| at < end);
            meter.spend(found.unwrap_or(end) - from)?;
            if found.is_some() {
                return found;
            }
            from = end;
        }
        None
    }

    fn find_among(&self, text: &[u8], places: Range<usize>, meter: &mut Meter) -> Option<usize> {
        let reaching = |longest: usize| places.start..text.len().min(places.end + longest);
        match self {
            Prefilter::Exact(exact) => {
                Some(exact.find(text, reaching(exact.max_needle_len()).into())?.start)
            }
            Prefilter::Caseless(finder) => {
                let found = with_wide_vectors(
                    #[inline(always)]
                    || finder.find(&text[reaching(LONGEST_LITERAL)]),
                );
                Some(places.start + found?)
            }
            // The next piece goes on with this one's series of places, which the table relies on.
            Prefilter::Table(table) => table.find(text, places, meter),
        }
    }
}

/// Compares three of a literal's bytes at many places at once, and the rest only where those agree.
pub struct CaselessFinder {
    literal: Box<[u8]>,
    probes: [usize; 3],
}

impl CaselessFinder {
    const WIDTH: usize = 32;

    fn new(literal: &[u8]) -> Option<CaselessFinder> {
        let rarest = Pair::new(literal)?;
        let rarest = [rarest.index1(), rarest.index2()].map(usize::from);
        let third = (0..literal.len()).rfind(|at| !rarest.contains(at)).unwrap_or(0);
        Some(CaselessFinder { literal: literal.into(), probes: [rarest[0], rarest[1], third] })
    }

    #[inline(always)]
    fn find(&self, text: &[u8]) -> Option<usize> {
        let places = (text.len() + 1).checked_sub(self.literal.len())?;
        let wanted = self.probes.map(|probe| self.literal[probe] | CASE_BIT);
        let [a, b, c] =
            self.probes.map(|probe| text[probe..][..places].as_chunks::<{ Self::WIDTH }>().0);
        for (chunk, ((a, b), c)) in a.iter().zip(b).zip(c).enumerate() {
            let agrees = |at: usize| {
                (a[at] | CASE_BIT == wanted[0])
                    & (b[at] | CASE_BIT == wanted[1])
                    & (c[at] | CASE_BIT == wanted[2])
            };
            if (0..Self::WIDTH).fold(false, |any, at| any | agrees(at))
                && let Some(at) =
                    self.first_of(text, chunk * Self::WIDTH..(chunk + 1) * Self::WIDTH)
            {
                return Some(at);
            }
        }
        self.first_of(text, a.len() * Self::WIDTH..places)
    }

    #[inline(never)]
    fn first_of(&self, text: &[u8], mut places: Range<usize>) -> Option<usize> {
        let (rarest, wanted) = (&text[self.probes[0]..], self.literal[self.probes[0]] | CASE_BIT);
        places.find(|&at| rarest[at] | CASE_BIT == wanted && holds_at(text, at, &self.literal))
    }
}
