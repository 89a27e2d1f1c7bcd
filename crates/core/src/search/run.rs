//! One pass over the caller's own text, if there is one, and then over the selected files.

use std::ops::ControlFlow::{self, Break};
use std::sync::atomic::Ordering::Relaxed;

use bstr::ByteSlice;

use super::choice::Choice;
use super::escaped::may_be_escaped;
use super::lines::{MatchingLines, Subject};
use super::pieces::Seeker;
use super::readings::Readings;
use super::totals::Counted;
use crate::base::bound::Bound;
use crate::base::error::Result;
use crate::base::request::SearchRequest;
use crate::matcher::{Matcher, Required};
use crate::query::{Context, Plan, Query, Wanted};
use crate::read::{Policy, read_in_memory};
use crate::report::{Coverage, Outbox, Page};

/// What rows call the caller's own text.
const INPUT_NAME: &str = "<stdin>";

pub struct Compiled {
    /// Among the request's readings.
    pub number: usize,
    pub matcher: Matcher,
    pub can_answer: bool,
}

pub struct Outcome {
    pub passed_over: u64,
    pub reading: usize,
    pub readings_with_more: Vec<usize>,
    pub counted: Option<Counted>,
}

/// The readings that can answer come first.
pub fn run(
    request: &SearchRequest,
    compiled: &[Compiled],
    input: Option<&[u8]>,
    plan: &Plan,
    context: &Context,
) -> Result<(Coverage, Outcome)> {
    let counts_other_encodings = context.patterns.iter().all(|pattern| pattern.is_utf8())
        && (!context.patterns.iter().all(|pattern| pattern.is_ascii())
            || compiled.iter().any(|it| it.can_answer && it.matcher.skips_ascii));
    let unescapes = request.whole_line || context.patterns.iter().any(|it| may_be_escaped(it));
    let held =
        Vec::from_iter(compiled[1..].iter().map(|_| Outbox::new(false, context.deadline.clone())));
    let each =
        compiled.iter().zip([&context.outbox].into_iter().chain(&held)).map(|(it, outbox)| {
            let seeker = Seeker::new(&it.matcher, request, counts_other_encodings);
            MatchingLines { request, seeker, site: &plan.site, page: Page::new(request, outbox) }
        });
    let leader = compiled.iter().rposition(|it| it.can_answer).unwrap_or(0);
    let readings = Readings {
        request,
        unescapes,
        each: each.collect(),
        leader: leader.into(),
        with_more: 0.into(),
    };
    let mut choice = Choice::new(&readings, &context.deadline);

    let mut coverage = Coverage { selected_any_file: true, ..Coverage::default() };
    let mut has_files = true;
    if let Some(input) = input {
        let flow = search_input(input, plan.policy, &readings, &mut choice, &mut coverage, context);
        has_files = flow.break_value().inspect(|&bound| coverage.end(bound, None)).is_none()
            && plan.has_named_paths();
    }
    if has_files {
        let needed = || Required::any_of(compiled.iter().map(|it| it.matcher.required()).collect());
        let wanted =
            Wanted { text: (!request.seeks_absence()).then(needed), counts_other_encodings };
        let of_input = coverage.gaps;
        coverage = plan.run(&readings, wanted, |path, finding, coverage| {
            choice.commit(&plan.site.show(path), finding, coverage)
        })?;
        of_input.into_iter().for_each(|gap| coverage.miss(gap.bound, INPUT_NAME, None));
    }

    let chosen = choice.chosen.unwrap_or(0);
    if chosen > 0 {
        held[chosen - 1].move_to(&context.outbox);
    }
    let with_more = readings.with_more.load(Relaxed) & !(1 << chosen);
    let others = (0..compiled.len()).filter(|at| with_more >> at & 1 == 1);
    let outcome = Outcome {
        passed_over: readings.each[chosen].page.passed_over(),
        reading: compiled[chosen].number,
        readings_with_more: others.map(|at| compiled[at].number).collect(),
        counted: choice.progress.finish(&mut coverage),
    };
    Ok((coverage, outcome))
}

fn search_input(
    input: &[u8],
    policy: Policy,
    readings: &Readings,
    choice: &mut Choice,
    coverage: &mut Coverage,
    Context { deadline, .. }: &Context,
) -> ControlFlow<Bound> {
    if input.len() as u64 > policy.max_bytes {
        coverage.miss(Bound::MaxFileBytes, INPUT_NAME, None);
        return ControlFlow::Continue(());
    }
    let subject = Subject {
        path: INPUT_NAME.as_bytes(),
        deadline,
        wants_symbols: false,
        leaves_early: false,
        await_offset: &|| (),
    };
    let (mut finding, mut caches) = (readings.blank_finding(), readings.scratch(deadline));
    read_in_memory(input, policy, |window| {
        _ = readings.search(&subject, &window, false, &mut finding, &mut caches)
    });
    let is_cut_short = finding.found.is_cut_short;
    choice.commit(INPUT_NAME, finding, coverage)?;
    if is_cut_short { Break(Bound::Timeout) } else { ControlFlow::Continue(()) }
}
