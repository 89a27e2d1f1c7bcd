//! The kind of query that finds matching lines, and gives them as rows, as files or as counts.
//!
//! A row, its context and its symbol come from the same bytes. This module knows nothing of the walk or the
//! index, nor of why one reading of the patterns is preferred to another.

mod choice;
mod escaped;
mod lines;
mod pieces;
mod progress;
mod readings;
mod run;
mod totals;

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::base::request::{Mode, Reading, SearchRequest};
use crate::matcher::Matcher;
use crate::query::{Context, Plan};
use crate::report::{Page, Summary};
use progress::Progress;
use run::{Compiled, run};
use totals::Counted;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SearchSummary {
    /// Rows that `offset` passed over.
    passed_over: u64,
    /// Which of the request's readings answered, counting from 0.
    reading: usize,
    /// The others that match further lines.
    readings_with_more: Vec<usize>,
    /// What is wrong with the first reading that could not be compiled, if it could have answered.
    bad_reading: Option<String>,
    /// If totals were asked for, and for a count.
    counted: Option<Counted>,
}

pub fn search(request: &SearchRequest, context: &Context) -> Result<Summary<SearchSummary>> {
    let plan = Plan::new(&request.selection, context)?;
    if request.mode == Mode::List {
        return list(request, &plan, context);
    }
    let (mut compiled, mut first_error) = (Vec::new(), None::<Error>);
    for (number, Reading { regexes, can_answer }) in request.readings.iter().enumerate() {
        let matcher = match regexes.is_empty() {
            true => Matcher::new(&context.patterns, request, plan.policy.encoding),
            false => Matcher::of_regexes(regexes, request),
        };
        match matcher {
            Ok(matcher) => compiled.push(Compiled { number, matcher, can_answer: *can_answer }),
            Err(error) => first_error = first_error.or(can_answer.then_some(error)),
        }
    }
    if !compiled.iter().any(|it| it.can_answer) {
        return Err(first_error.unwrap_or_else(|| Error::usage("no reading can answer")));
    }

    let input = context.input.as_deref();
    // What one reading lacks in a file depends on nothing that another finds there, so the rows of what is
    // absent cannot be found on the way. The reading is settled first, by a walk that ends at its first match.
    let mut with_more = None;
    if request.seeks_absence() && compiled.len() > 1 {
        let probe = SearchRequest { mode: Mode::Files, ..SearchRequest::default() };
        let (_, settled) = run(&probe, &compiled, input, &plan, context)?;
        compiled.retain(|it| it.number == settled.reading);
        with_more = Some(settled.readings_with_more);
    }
    let (coverage, outcome) = run(request, &compiled, input, &plan, context)?;
    let own = SearchSummary {
        passed_over: outcome.passed_over,
        reading: outcome.reading,
        readings_with_more: with_more.unwrap_or(outcome.readings_with_more),
        bad_reading: first_error.map(|error| error.message),
        counted: outcome.counted,
    };
    Ok(Summary { coverage, own })
}

fn list(request: &SearchRequest, plan: &Plan, context: &Context) -> Result<Summary<SearchSummary>> {
    let (page, mut progress) = (Page::new(request, &context.outbox), Progress::new(request));
    let mut coverage = plan.list(
        |_| Some(()),
        |path, (), _| {
            let path = plan.site.show(path);
            progress.add(&path, 1, || page.add_file(&path, None));
            progress.flow(&context.deadline)
        },
    )?;
    let counted = progress.finish(&mut coverage);
    Ok(Summary {
        coverage,
        own: SearchSummary { passed_over: page.passed_over(), counted, ..Default::default() },
    })
}
