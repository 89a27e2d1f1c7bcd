//! Searches a span that is too long to hand to the regex library in one call, which nothing could stop.
//!
//! It steps the library's lazy DFAs itself, as the library would: forwards to the end of the match, then
//! backwards to its start. Invariant: the match is the library's, and every step is metered.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::hybrid::dfa::{self, DFA};
use regex_automata::nfa::thompson::{Compiler, Config, WhichCaptures};
use regex_automata::{Anchored, Input, MatchKind};
use regex_syntax::hir::Hir;

use super::meter::{Meter, QUANTUM};
use super::prefilter::Prefilter;
use super::simulation::Simulation;

/// The most that a thread keeps of one lazy DFA. A regex has at most six, and seldom fills two.
pub const DFA_CACHE_BYTES: usize = 16 << 20;

pub struct Stepwise {
    forwards: DFA,
    /// Only a search that finds a match, and is asked where it starts, pays for this.
    backwards: OnceLock<DFA>,
    prefixes: Option<Prefilter>,
}

#[derive(Default)]
pub struct Cache {
    forwards: Option<Box<dfa::Cache>>,
    backwards: Option<Box<dfa::Cache>>,
    simulation: Simulation,
}

/// The DFA met a character outside ASCII, beside which it cannot tell a word boundary.
struct Quit;

impl Stepwise {
    pub fn new(syntax: &Hir) -> Stepwise {
        let prefixes = Prefilter::of_prefixes(syntax);
        let config = DFA::config().specialize_start_states(prefixes.is_some());
        Stepwise { forwards: compile(syntax, false, config), backwards: OnceLock::new(), prefixes }
    }

    /// If `input` asks for the earliest match, only the end is that of a match.
    pub fn find(
        &self,
        syntax: &Hir,
        input: &Input,
        cache: &mut Cache,
        meter: &mut Meter,
    ) -> Option<Range<usize>> {
        self.find_by_dfa(syntax, input, cache, meter).unwrap_or_else(|Quit| {
            cache.simulation.find(self.forwards.get_nfa(), self.prefixes.as_ref(), input, meter)
        })
    }

    fn find_by_dfa(
        &self,
        syntax: &Hir,
        input: &Input,
        cache: &mut Cache,
        meter: &mut Meter,
    ) -> Result<Option<Range<usize>>, Quit> {
        let prefixes = self.prefixes.as_ref();
        let taken = run::<false>(&self.forwards, &mut cache.forwards, prefixes, input, meter)?;
        let Some(end) = taken.map(|taken| input.start() + taken) else { return Ok(None) };
        if input.get_earliest() {
            return Ok(Some(end..end));
        }
        // Of all the matches that end there, the one that starts first.
        let config = DFA::config().match_kind(MatchKind::All);
        let backwards = self.backwards.get_or_init(|| compile(syntax, true, config));
        let input = input.clone().range(input.start()..end).anchored(Anchored::Yes);
        let taken = run::<true>(backwards, &mut cache.backwards, None, &input, meter)?;
        Ok(taken.map(|taken| end - taken..end))
    }
}

fn compile(syntax: &Hir, reverse: bool, config: dfa::Config) -> DFA {
    let nfa = Config::new().utf8(false).which_captures(WhichCaptures::None).reverse(reverse);
    let nfa = Compiler::new().configure(nfa).build_from_hir(syntax);
    let config = config
        .cache_capacity(DFA_CACHE_BYTES)
        .skip_cache_capacity_check(true)
        .unicode_word_boundary(true);
    let dfa = DFA::builder().configure(config).build_from_nfa(nfa.expect("it has compiled before"));
    dfa.expect("no limit is left to exceed")
}

/// How many bytes of the span the DFA had taken at its last match.
fn run<const BACKWARDS: bool>(
    dfa: &DFA,
    cache: &mut Option<Box<dfa::Cache>>,
    prefixes: Option<&Prefilter>,
    input: &Input,
    meter: &mut Meter,
) -> Result<Option<usize>, Quit> {
    let cache = &mut **cache.get_or_insert_with(|| Box::new(dfa.create_cache()));
    let (text, span) = (input.haystack(), &input.haystack()[input.get_range()]);
    let byte = |taken: usize| span[if BACKWARDS { span.len() - 1 - taken } else { taken }];
    let (first, beyond) = if BACKWARDS {
        (dfa.start_state_reverse(cache, input), text[..input.start()].last())
    } else {
        (dfa.start_state_forward(cache, input), text.get(input.end()))
    };
    let (mut state, mut taken, mut matched) = (first.or(Err(Quit))?, 0, None);
    loop {
        // In a start state no match is under way, so the next one begins with a prefix.
        if let Some(prefixes) = prefixes.filter(|_| state.is_start() && matched.is_none()) {
            let Some(next) = prefixes.find(span, taken, meter) else { return Ok(None) };
            let rest = input.clone().range(input.start() + next..input.end());
            (state, taken) = (dfa.start_state_forward(cache, &rest).or(Err(Quit))?, next);
        }
        let before = taken;
        if !state.is_tagged() {
            let end = span.len().min(taken + QUANTUM);
            while taken < end {
                let next = dfa.next_state_untagged(cache, state, byte(taken));
                if next.is_tagged() {
                    break;
                }
                (state, taken) = (next, taken + 1);
            }
        }
        // The next step may have to be worked out, from any number of the NFA's states.
        if meter.spend(taken - before + dfa.get_nfa().states().len()).is_none() {
            return Ok(None);
        }
        let is_last = taken == span.len();
        let next = if is_last { beyond.copied() } else { Some(byte(taken)) };
        state = match next {
            Some(next) => dfa.next_state(cache, state, next),
            None => dfa.next_eoi_state(cache, state),
        }
        .or(Err(Quit))?;
        if state.is_quit() {
            return Err(Quit);
        }
        // A match shows one byte late.
        matched = if state.is_match() { Some(taken) } else { matched };
        if is_last || state.is_dead() || matched.is_some() && input.get_earliest() {
            return Ok(matched);
        }
        taken += 1;
    }
}
