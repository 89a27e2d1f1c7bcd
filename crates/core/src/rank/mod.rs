//! The kind of query that orders files by how well they answer a question, and gives the best places in them.
//!
//! Which files are read depends on the tree alone, so scan and index give the same hits. How text is scored is
//! for `repo_search_rank` to know.

mod gather;
mod hits;

use repo_search_rank::{Ranker, Scorer};
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::request::Selection;
use crate::query::{Context, Plan};
use crate::report::Summary;
use gather::gather;
use hits::{Hit, best_hits};

/// Its text travels beside it, as its one pattern.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RankQuery"))]
pub struct RankRequest {
    #[serde(flatten)]
    selection: Selection,
    max: usize,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RankSummary {
    hits: Vec<Hit>,
}

pub fn rank(request: &RankRequest, context: &Context) -> Result<Summary<RankSummary>> {
    let ranker = Ranker::new(&String::from_utf8_lossy(&context.patterns.concat()))
        .ok_or_else(|| Error::usage("the query has no word to rank by"))?;
    let plan = Plan::new(&request.selection, context)?;
    let (read, mut coverage) = gather(&plan, &ranker, &context.deadline)?;

    let found = read.files.iter().map(|file| (&file.evidence, file.stands_for));
    let scorer = Scorer::new(&ranker, found, read.total);
    let mut ranked: Vec<_> =
        read.files.iter().map(|file| (&file.path[..], scorer.score(&file.evidence))).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(other.0)));
    let hits = best_hits(&plan, &scorer, &ranked, request.max, &context.deadline, &mut coverage)?;
    Ok(Summary { coverage, own: RankSummary { hits } })
}
