//! The kind of query that finds files by a half-remembered name.
//!
//! It reads no file. Of equal scores, the shorter path comes first, and then the earlier one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::Continue;

use repo_search_rank::Fuzzy;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::request::Selection;
use crate::query::{Context, Plan};
use crate::report::Summary;

/// The name travels beside it, as its one pattern.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FuzzyQuery"))]
pub struct FuzzyRequest {
    #[serde(flatten)]
    selection: Selection,
    max: usize,
    /// Takes only names that are nearly as typed, to suggest them unasked.
    close: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FuzzySummary {
    files: Vec<String>,
    /// For each file, the characters that match, in UTF-16 units.
    positions: Vec<Vec<u32>>,
}

pub fn fuzzy(request: &FuzzyRequest, context: &Context) -> Result<Summary<FuzzySummary>> {
    let mut fuzzy = Fuzzy::new(&String::from_utf8_lossy(&context.patterns.concat()), request.close)
        .ok_or_else(|| Error::usage("the name has no letter or digit"))?;
    let plan = Plan::new(&request.selection, context)?;
    // The folders above the working one are in no path that is shown.
    let own = &plan.site.working_folder[..];
    let score = |path: &[u8], fuzzy: &mut Fuzzy| {
        fuzzy.score(if own.is_empty() { path } else { path.strip_prefix(own).unwrap_or(path) })
    };

    // The worst of the best is on top. Scores are positive, so their bits have their order.
    let mut best = BinaryHeap::<(Reverse<u32>, usize, Box<[u8]>)>::new();
    let coverage = plan.list_like(&fuzzy, score, |path, score, _| {
        let (score, length) = (Reverse(score.to_bits()), path.len());
        if best.len() < request.max
            || best.peek().is_some_and(|worst| (score, length) < (worst.0, worst.1))
        {
            best.push((score, length, path.into()));
        }
        if best.len() > request.max {
            best.pop();
        }
        Continue(())
    })?;
    let files: Vec<String> =
        best.into_sorted_vec().iter().map(|(.., path)| plan.site.show(path).into()).collect();
    let positions = files.iter().map(|file| fuzzy.positions(file.as_bytes())).collect();
    Ok(Summary { coverage, own: FuzzySummary { files, positions } })
}
