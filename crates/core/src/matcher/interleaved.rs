//! Rules out lines for a regex that has no literal to look for.
//!
//! An automaton spends its time waiting for each step's table look-up. Stepping it through several runs
//! of lines side by side, one in each lane, overlaps those waits.
//!
//! Invariant: a line is ruled out only after a lane has passed over all of it and its line break. No match
//! spans lines, so whatever else a lane passes over can only add doubt.

use std::array::from_fn;
use std::ops::Range;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{Compiler, Config, WhichCaptures};
use regex_automata::util::start;
use regex_syntax::hir::Hir;

use super::stepwise::DFA_CACHE_BYTES;
use crate::base::lines::next_line_start;

const LANES: usize = 6;
/// A window in doubt is searched again, so its lanes are short.
const LANE_BYTES: usize = 512;
const SHORTEST_LANE: usize = 32;

pub struct Interleaved(DFA);

impl Interleaved {
    /// `syntax` must not match across lines.
    pub fn new(syntax: &Hir) -> Option<Interleaved> {
        let config = Config::new()
            .utf8(false)
            .which_captures(WhichCaptures::None)
            .nfa_size_limit(Some(10 << 20));
        let nfa = Compiler::new().configure(config).build_from_hir(syntax).ok()?;
        // Clearing the cache would void the other lanes' states, so a full one gives up instead.
        let config = DFA::config()
            .cache_capacity(DFA_CACHE_BYTES)
            .unicode_word_boundary(true)
            .minimum_cache_clear_count(Some(0));
        DFA::builder().configure(config).build_from_nfa(nfa).ok().map(Interleaved)
    }

    pub fn new_cache(&self) -> Cache {
        self.0.create_cache()
    }

    /// The first lines from the line start `from` on that may hold a match.
    pub fn next_in_doubt(&self, text: &[u8], mut from: usize, cache: &mut Cache) -> Range<usize> {
        loop {
            let length = ((text.len() - from) / LANES).min(LANE_BYTES);
            if length < SHORTEST_LANE {
                return from..text.len();
            }
            let starts: [usize; LANES + 1] =
                from_fn(
                    |lane| {
                        if lane == 0 { from } else { next_line_start(text, from + lane * length) }
                    },
                );
            let end = starts[LANES];
            // A lane may run on into the next one's lines. The last must stop at the end of the text.
            let steps = (0..LANES).map(|lane| starts[lane + 1] - starts[lane]).max().unwrap_or(0);
            let lane = |lane: usize| &text[starts[lane].min(text.len() - steps)..][..steps];
            // A match shows one byte late, so one at the very end needs a line break after it.
            if text[end - 1] != b'\n'
                || steps > 4 * LANE_BYTES
                || self.are_clear(from_fn(lane), cache).is_none()
            {
                return from..end;
            }
            from = end;
        }
    }

    /// None if a lane matches, or the automaton cannot tell.
    fn are_clear(&self, lanes: [&[u8]; LANES], cache: &mut Cache) -> Option<()> {
        let first =
            self.0.start_state(cache, &start::Config::new().look_behind(Some(b'\n'))).ok()?;
        let steps = lanes[0].len();
        let (lanes, mut states) = (lanes.map(|lane| &lane[..steps]), [first; LANES]);
        let mut at = 0;
        while at < steps {
            if states.iter().any(|state| state.is_tagged()) {
                return None;
            }
            let mut next = states;
            while at < steps {
                next = from_fn(|lane| {
                    self.0.next_state_untagged(cache, states[lane], lanes[lane][at])
                });
                if next.iter().fold(false, |any, state| any | state.is_tagged()) {
                    break;
                }
                (states, at) = (next, at + 1);
            }
            // Either a step that has not been worked out yet, or the end of the run.
            if at < steps {
                for lane in 0..LANES {
                    next[lane] = self.0.next_state(cache, states[lane], lanes[lane][at]).ok()?;
                }
                (states, at) = (next, at + 1);
            }
        }
        states.iter().all(|state| !state.is_tagged()).then_some(())
    }
}
