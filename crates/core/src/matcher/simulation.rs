//! Runs an NFA over a text, all its threads in step: Pike's algorithm, less the capture groups.
//!
//! It serves where no DFA can, at a Unicode word boundary beside a character outside ASCII. The regex
//! library has the same engine, but that one cannot be stopped in mid-search.
//!
//! Invariant: threads are listed in the order of their priority, and each state is in a list once.

use std::mem::{replace, swap, take};
use std::ops::Range;

use regex_automata::Input;
use regex_automata::nfa::thompson::{NFA, State};
use regex_automata::util::primitives::StateID;

use super::meter::Meter;
use super::prefilter::Prefilter;

/// A state, and where the match that has reached it starts.
type Thread = (StateID, usize);

#[derive(Default)]
pub struct Simulation {
    /// The threads for the next byte.
    threads: Vec<Thread>,
    /// For each state, the last step at which a thread reached it.
    reached_at: Vec<u64>,
    step: u64,
    pending: Vec<StateID>,
}

impl Simulation {
    pub fn find(
        &mut self,
        nfa: &NFA,
        prefixes: Option<&Prefilter>,
        input: &Input,
        meter: &mut Meter,
    ) -> Option<Range<usize>> {
        let (text, spanned) = (input.haystack(), &input.haystack()[..input.end()]);
        self.reached_at.resize(nfa.states().len(), 0);
        self.threads.clear();
        let (mut at, mut found, mut running) = (input.start(), None, Vec::new());
        while at <= input.end() && (found.is_none() || !self.threads.is_empty()) {
            if self.threads.is_empty() {
                at = prefixes.map_or(Some(at), |prefixes| prefixes.find(spanned, at, meter))?;
                self.step += 1;
            }
            // A match that starts here ranks below every one that is under way.
            if found.is_none() {
                self.add(nfa, (nfa.start_anchored(), at), text, at, meter)?;
            }
            swap(&mut running, &mut self.threads);
            self.step += 1;
            for (state, start) in running.drain(..) {
                let next = match nfa.state(state) {
                    State::Match { .. } => {
                        found = Some(start..at);
                        break;
                    }
                    State::ByteRange { trans } => trans.matches(spanned, at).then_some(trans.next),
                    State::Sparse(transitions) => transitions.matches(spanned, at),
                    State::Dense(transitions) => transitions.matches(spanned, at),
                    _ => None,
                };
                if let Some(next) = next {
                    self.add(nfa, (next, start), text, at + 1, meter)?;
                }
            }
            if found.is_some() && input.get_earliest() {
                break;
            }
            at += 1;
        }
        found
    }

    /// Adds the threads that `thread` splits into at `at` before it takes another byte.
    fn add(
        &mut self,
        nfa: &NFA,
        (state, start): Thread,
        text: &[u8],
        at: usize,
        meter: &mut Meter,
    ) -> Option<()> {
        let (mut pending, mut work) = (take(&mut self.pending), 0);
        pending.push(state);
        while let Some(state) = pending.pop() {
            work += 1;
            if replace(&mut self.reached_at[state.as_usize()], self.step) == self.step {
                continue;
            }
            match nfa.state(state) {
                State::Look { look, next } if nfa.look_matcher().matches(*look, text, at) => {
                    pending.push(*next)
                }
                State::Look { .. } | State::Fail => {}
                State::Union { alternates } => pending.extend(alternates.iter().rev()),
                State::BinaryUnion { alt1, alt2 } => pending.extend([alt2, alt1]),
                State::Capture { next, .. } => pending.push(*next),
                _ => self.threads.push((state, start)),
            }
        }
        self.pending = pending;
        meter.spend(work)
    }
}
