//! Finds the rules whose literal occurs in a name.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use aho_corasick::Anchored;
use aho_corasick::automaton::Automaton;
use aho_corasick::dfa::DFA;
use aho_corasick::nfa::noncontiguous::NFA;

/// Up to this size, a sieve gets a quicker and much larger automaton once it is in heavy use.
const MAX_NFA_BYTES: usize = 1 << 20;
/// Building it takes about as long as it saves on this many names.
const DFA_FROM_USES: usize = 2000;

pub struct Sieve {
    nfa: NFA,
    dfa: OnceLock<Option<DFA>>,
    uses: AtomicUsize,
    rules: Vec<usize>,
}

impl Sieve {
    /// Takes each literal with its rule's number. None if there are none.
    pub fn new(filed: Vec<(&[u8], usize)>, ignore_case: bool) -> Option<Sieve> {
        if filed.is_empty() {
            return None;
        }
        let (literals, rules): (Vec<_>, _) = filed.into_iter().unzip();
        let nfa =
            NFA::builder().ascii_case_insensitive(ignore_case).prefilter(false).build(literals);
        let nfa = nfa.expect("the size of a rule file is capped");
        Some(Sieve { nfa, dfa: OnceLock::new(), uses: AtomicUsize::new(0), rules })
    }

    pub fn sift(&self, text: &[u8], visit: impl FnMut(usize)) {
        if self.dfa.get().is_none() && self.uses.fetch_add(1, Relaxed) == DFA_FROM_USES {
            let is_small = self.nfa.memory_usage() <= MAX_NFA_BYTES;
            _ = self.dfa.set(
                is_small.then(|| DFA::builder().build_from_noncontiguous(&self.nfa).ok()).flatten(),
            );
        }
        match self.dfa.get() {
            Some(Some(dfa)) => self.step_through(dfa, text, visit),
            _ => self.step_through(&self.nfa, text, visit),
        }
    }

    /// Names are so short that the library's own search spends more on setting out.
    fn step_through(&self, automaton: &impl Automaton, text: &[u8], mut visit: impl FnMut(usize)) {
        let mut state = automaton.start_state(Anchored::No).expect("it is built unanchored");
        for &byte in text {
            state = automaton.next_state(Anchored::No, state, byte);
            if automaton.is_match(state) {
                for found in 0..automaton.match_len(state) {
                    visit(self.rules[automaton.match_pattern(state, found)]);
                }
            }
        }
    }
}
