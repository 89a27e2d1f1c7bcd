//! Skips ahead to the literals that each match of a regex holds, where that beats the regex's own pace.

use memchr::arch::all::packedpair::Pair;
use regex_automata::MatchKind;
use regex_automata::util::prefilter::Prefilter;

use super::Needed;
use super::many::Many;
use crate::platform::with_wide_vectors;

/// Set in both cases of an ASCII letter. Other bytes get mixed up too, which only costs a second look.
pub const CASE_BIT: u8 = 0x20;

pub enum Shortcut {
    Exact(Prefilter),
    OneCaseless(OneCaseless),
    Many(Many),
}

impl Shortcut {
    /// `is_slow` says that the regex would not skip ahead well by itself.
    pub fn new(needed: &Needed, is_slow: bool) -> Option<Shortcut> {
        let literals = needed.need.best_literals()?;
        let wants_table = literals.len() >= Many::FEWEST || needed.is_folded && is_slow;
        match &literals[..] {
            [only] if needed.is_folded => OneCaseless::new(only).map(Shortcut::OneCaseless),
            _ if wants_table && literals.iter().all(|it| it.len() >= Many::SHORTEST) => {
                Some(Shortcut::Many(Many::new(literals)))
            }
            _ if is_slow && !needed.is_folded => {
                Prefilter::new(MatchKind::LeftmostFirst, &literals)
                    .filter(Prefilter::is_fast)
                    .map(Shortcut::Exact)
            }
            _ => None,
        }
    }

    /// A place on the first line of `text` that holds one of the literals.
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        match self {
            Shortcut::Exact(prefilter) => Some(prefilter.find(text, (0..text.len()).into())?.start),
            Shortcut::OneCaseless(one) => with_wide_vectors(
                #[inline(always)]
                || one.find(text),
            ),
            Shortcut::Many(many) => many.find(text, 0..text.len()),
        }
    }
}

pub fn holds_at(text: &[u8], at: usize, literal: &[u8]) -> bool {
    text.get(at..at + literal.len()).is_some_and(|found| found.eq_ignore_ascii_case(literal))
}

/// Compares three of a literal's bytes at many places at once.
pub struct OneCaseless {
    literal: Box<[u8]>,
    probes: [usize; 3],
}

impl OneCaseless {
    const LANES: usize = 32;

    fn new(literal: &[u8]) -> Option<OneCaseless> {
        let rarest = Pair::new(literal)?;
        let rarest = [rarest.index1(), rarest.index2()].map(usize::from);
        let third = (0..literal.len()).rfind(|at| !rarest.contains(at)).unwrap_or(0);
        Some(OneCaseless { literal: literal.into(), probes: [rarest[0], rarest[1], third] })
    }

    #[inline(always)]
    fn find(&self, text: &[u8]) -> Option<usize> {
        let places = (text.len() + 1).checked_sub(self.literal.len())?;
        let wanted = self.probes.map(|probe| self.literal[probe] | CASE_BIT);
        let [a, b, c] =
            self.probes.map(|probe| text[probe..][..places].as_chunks::<{ Self::LANES }>().0);
        for (chunk, ((a, b), c)) in a.iter().zip(b).zip(c).enumerate() {
            let agrees = |lane: usize| {
                (a[lane] | CASE_BIT == wanted[0])
                    & (b[lane] | CASE_BIT == wanted[1])
                    & (c[lane] | CASE_BIT == wanted[2])
            };
            if (0..Self::LANES).fold(false, |any, lane| any | agrees(lane))
                && let Some(at) =
                    self.first_of(text, chunk * Self::LANES..(chunk + 1) * Self::LANES)
            {
                return Some(at);
            }
        }
        self.first_of(text, a.len() * Self::LANES..places)
    }

    #[inline(never)]
    fn first_of(&self, text: &[u8], mut places: std::ops::Range<usize>) -> Option<usize> {
        let (rarest, wanted) = (&text[self.probes[0]..], self.literal[self.probes[0]] | CASE_BIT);
        places.find(|&at| rarest[at] | CASE_BIT == wanted && holds_at(text, at, &self.literal))
    }
}
