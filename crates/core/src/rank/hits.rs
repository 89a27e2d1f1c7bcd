//! Turns the best files into hits: one for each, and more only where files are too few.
//!
//! A hit's lines and its symbol come from one read. A shorter answer is the start of a longer one.

use std::ops::Range;

use bstr::ByteSlice;
use repo_search_rank::{Passages, Scorer};
use repo_search_symbols::{Symbol, enclosing};
use serde::Serialize;

use super::gather::head_of;
use crate::base::error::Result;
use crate::base::lines::{count_line_breaks, line_end, lines_back, next_line_start};
use crate::base::path::name_of;
use crate::exec::Deadline;
use crate::query::Plan;
use crate::report::{Coverage, snippet};

/// So many files have their best passage counted, which can only raise them.
const FINALISTS: usize = 24;
/// So many hits show a third line.
const BEST_FEW: usize = 3;
/// A file's further passage is a hit if it has this share of the first one's worth.
const LEAST_SHARE: f32 = 0.4;
/// How long a call whose time is up gets to show what it has found.
const LAST_CHANCE_MS: u64 = 100;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    file: String,
    start_line: u64,
    end_line: u64,
    /// Absent for a passage outside any known definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        test,
        ts(type = "{ kind: string, name: string, startLine: number, endLine: number }", optional)
    )]
    symbol: Option<Symbol>,
    score: f32,
    lines: Vec<HitLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitLine {
    line: u64,
    text: String,
}

/// `ranked` has each file's path and score, best first.
pub fn best_hits(
    plan: &Plan,
    scorer: &Scorer,
    ranked: &[(&[u8], f32)],
    max: usize,
    deadline: &Deadline,
    coverage: &mut Coverage,
) -> Result<Vec<Hit>> {
    let last_chance =
        (deadline.is_due() && !deadline.is_cancelled()).then(|| Deadline::after(LAST_CHANCE_MS));
    let deadline = last_chance.as_ref().unwrap_or(deadline);

    let (paths, mut scores): (Vec<_>, Vec<_>) =
        ranked.iter().take(max.max(FINALISTS)).copied().unzip();
    let closeness = |place: usize, text: &[u8]| {
        Some((place, Passages::new(scorer, paths[place], head_of(text)).score()))
    };
    for (place, bonus) in
        plan.revisit(&paths[..paths.len().min(FINALISTS)], deadline, coverage, closeness)?
    {
        scores[place] += bonus;
    }
    let mut best: Vec<_> = paths.into_iter().zip(scores).collect();
    best.sort_by(|one, other| other.1.total_cmp(&one.1));
    let (paths, scores): (Vec<_>, Vec<_>) = best.into_iter().take(max).unzip();

    let each = 1 + max - paths.len();
    let hits_in = |place: usize, text: &[u8]| {
        let file = RankedFile {
            plan,
            path: paths[place],
            text: head_of(text),
            score: scores[place],
            most_lines: if place < BEST_FEW { 3 } else { 2 },
        };
        Some(file.hits(scorer, each, deadline))
    };
    let (mut hits, mut further) = (Vec::new(), Vec::new());
    for of_file in plan.revisit(&paths, deadline, coverage, hits_in)? {
        let mut of_file = of_file.into_iter();
        hits.extend(of_file.next());
        further.extend(of_file);
    }
    // They follow all first hits, so their scores are scaled to lie below those.
    let scale = scores.last().zip(scores.first()).map_or(1., |(least, best)| least / best);
    further.sort_by(|one, other| other.score.total_cmp(&one.score));
    hits.extend(further.into_iter().map(|hit| Hit { score: hit.score * scale, ..hit }));
    hits.truncate(max);
    hits.iter_mut().for_each(|hit| hit.score = (hit.score * 100.).round() / 100.);
    Ok(hits)
}

struct RankedFile<'a> {
    plan: &'a Plan<'a>,
    path: &'a [u8],
    text: &'a [u8],
    score: f32,
    most_lines: usize,
}

impl RankedFile<'_> {
    fn hits(&self, scorer: &Scorer, most: usize, deadline: &Deadline) -> Vec<Hit> {
        let mut passages = Passages::new(scorer, self.path, self.text);
        let (mut hits, mut best_worth) = (Vec::new(), None);
        while hits.len() < most && !deadline.is_due() {
            let mut symbol = None;
            let definition_at = |at: usize| {
                symbol = enclosing(name_of(self.path), self.text, &[at], &|| deadline.is_due())?
                    .pop()?;
                symbol.as_ref().map(|symbol| self.bytes_of(symbol))
            };
            let Some(passage) = passages.next(self.most_lines, definition_at) else { break };
            let share = best_worth.map_or(1., |best: f32| (passage.worth / best).min(1.));
            best_worth.get_or_insert(passage.worth);
            if share < LEAST_SHARE {
                break;
            }
            hits.push(Hit {
                file: self.plan.site.show(self.path).into(),
                start_line: self.line_number(passage.bytes.start),
                end_line: self.line_number(passage.bytes.end - 1),
                symbol,
                score: self.score * share,
                lines: passage.telling.into_iter().map(|at| self.line_at(at)).collect(),
            });
        }
        hits
    }

    fn bytes_of(&self, symbol: &Symbol) -> Range<usize> {
        let past =
            |start, lines| (0..lines).fold(start, |at, _| next_line_start(self.text, at + 1));
        let start = past(0, symbol.start_line - 1);
        start..past(start, symbol.end_line + 1 - symbol.start_line)
    }

    fn line_number(&self, at: usize) -> u64 {
        1 + count_line_breaks(&self.text[..at])
    }

    fn line_at(&self, at: usize) -> HitLine {
        let start = lines_back(self.text, at, 0);
        let line = &self.text[start..line_end(self.text, at)];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let (mut shown, column) = (Vec::new(), line.len().min(at - start));
        snippet::Width::new(None).write(&mut shown, line, Some(column..column), &mut Vec::new());
        HitLine { line: self.line_number(at), text: shown.to_str_lossy().into() }
    }
}
