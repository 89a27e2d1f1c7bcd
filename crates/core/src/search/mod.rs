//! The kind of query that finds matching lines, and gives them as rows, as files or as counts.
//!
//! A row, its context and its symbol come from the same bytes. This module knows nothing of the walk or the
//! index.

mod lines;
mod pieces;

use serde::Serialize;

use crate::base::error::Result;
use crate::base::request::{Mode, SearchRequest};
use crate::matcher::Matcher;
use crate::query::{Context, Plan, Wanted};
use crate::report::{Page, Summary};
use lines::MatchingLines;
use pieces::Seeker;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SearchSummary {
    /// Rows that `offset` passed over.
    passed_over: u64,
}

pub fn search(request: &SearchRequest, context: &Context) -> Result<Summary<SearchSummary>> {
    let plan = Plan::new(&request.selection, context)?;
    let page = Page::new(request, &context.outbox);
    let coverage = if request.mode == Mode::List {
        plan.list(|_| Some(()), |path, (), _| page.add_file(&plan.site.show(path), None))?
    } else {
        let matcher = Matcher::new(&context.patterns, request, plan.policy.encoding)?;
        let counts_other_encodings = !context.patterns.iter().all(|pattern| pattern.is_ascii());
        let wants_rows = request.mode == Mode::Matches;
        let seeker = Seeker { matcher: &matcher, wants_rows, counts_other_encodings };
        let query = MatchingLines { request, seeker, site: &plan.site, page: &page };
        let wanted = Wanted { text: Some(matcher.needed()), counts_other_encodings };
        plan.run(&query, wanted, |path, found, coverage| query.commit(path, found, coverage))?
    };
    Ok(Summary { coverage, own: SearchSummary { passed_over: page.passed_over() } })
}
