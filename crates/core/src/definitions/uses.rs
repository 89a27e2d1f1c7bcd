//! The lines that hold a name as a whole word, each with the part that it plays there and the definition around it.
//!
//! Rows come by role, tests after the rest, and then in path order, so a cut answer has lost what matters least.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memchr::memrchr;
use repo_search_symbols::{Origin, Role, has_outline};
use serde::Serialize;

use super::finder::{Finder, matcher_of, may_define};
use super::named::name_in;
use super::ranking::Best;
use super::unparsed::{Doubt, Unparsed};
use crate::base::error::Result;
use crate::base::lines::count_line_breaks;
use crate::base::path::name_of;
use crate::base::request::SearchRequest;
use crate::exec::Deadline;
use crate::matcher::{self, Cache, Matcher};
use crate::query::{Context, File, Plan, Query};
use crate::read::{Miss, Window};
use crate::report::{FileRows, Hit, Page, RowWriter, Summary};

/// How many rows may wait for their turn.
const MAX_WAITING: f32 = 20_000.0;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UsesSummary {
    /// For each row.
    ranks: Vec<Rank>,
    /// How many lines hold the name, on this page or not.
    total: u64,
    unparsed: Unparsed,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "UseRank"))]
#[serde(rename_all = "camelCase")]
pub struct Rank {
    #[cfg_attr(test, ts(type = r#""definition" | "code" | "import" | "string" | "comment""#))]
    role: Role,
    in_test: bool,
}

const PLAIN_CODE: Rank = Rank { role: Role::Code, in_test: false };

struct Uses<'a> {
    request: &'a SearchRequest,
    plan: &'a Plan<'a>,
    finder: Finder<'a>,
    /// Finds the submatches of a row.
    words: Matcher,
    /// How many more rows of plain code, or better, the page can take. At 0 only definitions can still get in.
    room: AtomicU64,
}

#[derive(Default)]
struct Found {
    rows: Vec<(Rank, FileRows)>,
    lines: u64,
    doubt: Option<Doubt>,
}

pub fn uses(request: &SearchRequest, context: &Context) -> Result<Summary<UsesSummary>> {
    let (plan, name) = (Plan::new(&request.selection, context)?, name_in(context)?);
    let wanted = request.offset + request.max + 1;
    let (finder, words) =
        (Finder::of_name(&name, request, &plan)?, matcher_of(&name, true, request, &plan)?);
    let query = Uses { request, plan: &plan, finder, words, room: wanted.into() };
    let (mut own, mut best) = (UsesSummary::default(), Best::new(wanted));
    let mut coverage = plan.run(&query, query.finder.wanted(), |path, found, _| {
        let path = plan.site.show(path);
        own.total += found.lines;
        own.unparsed.add(found.doubt, &path);
        let good = found.rows.iter().filter(|(rank, _)| *rank <= PLAIN_CODE).count() as u64;
        query.room.store(query.room.load(Relaxed).saturating_sub(good), Relaxed);
        found.rows.into_iter().for_each(|(rank, row)| best.add(rank, (path.to_string(), row)));
        Continue(())
    })?;

    let page = Page::new(request, &context.outbox);
    let flow =
        best.into_rows().skip(request.offset as usize).try_for_each(|(rank, (path, row))| {
            page.add_rows(&path, &row)?;
            own.ranks.push(rank);
            Continue(())
        });
    if let Break(bound) = flow {
        coverage.end(bound, None);
    }
    Ok(Summary { coverage, own })
}

impl Query for Uses<'_> {
    type Found = Found;
    type Scratch = Cache;

    fn scratch(&self, deadline: &Deadline) -> Cache {
        Cache::new(deadline.clone())
    }

    fn examine(&self, file: &mut File, cache: &mut Cache) -> Result<Option<Found>, Miss> {
        let (path, name, deadline) = (file.path, name_of(file.path), file.deadline);
        let has_room = self.room.load(Relaxed) > 0;
        let mut counted = Found::default();
        let glance = |window: &Window, words: &[Range<usize>]| {
            counted.lines += by_line(window.text, words).count() as u64;
            counted.doubt = doubt_of(name, window);
            has_room || may_define(name, window, words)
        };
        let study = |window: &Window, words: &[Range<usize>], cache: &mut Cache| {
            self.study(path, window, words, cache, &|| deadline.is_due())
        };
        let found = self.finder.read(file, cache, glance, study)?;
        Ok(found.or(Some(counted)).filter(|it| it.lines > 0))
    }

    fn weight(&self, found: &Found) -> f32 {
        // While there is room, running far ahead would parse files whose rows turn out not to be wanted.
        found.rows.len() as f32
            / MAX_WAITING.min((self.request.offset + self.request.max + 1) as f32)
    }
}

impl Uses<'_> {
    /// `None` if `stop` said to give up.
    fn study(
        &self,
        path: &[u8],
        window: &Window,
        words: &[Range<usize>],
        cache: &mut Cache,
        stop: &dyn Fn() -> bool,
    ) -> Option<Found> {
        let (name, text) = (name_of(path), window.text);
        let mut uses = repo_search_symbols::uses(name, text, words, stop)?.into_iter();
        let is_test = Origin::of(path, text) == Origin::Test;
        let (mut line, mut counted_to) = (1, 0);
        let mut best = Best::new(self.request.offset + self.request.max + 1);
        let mut found = Found { doubt: doubt_of(name, window), ..Found::default() };
        for words in by_line(text, words) {
            let matched = words[0].clone();
            let line_start = memrchr(b'\n', &text[counted_to..matched.start])
                .map_or(counted_to, |at| counted_to + at + 1);
            (line, counted_to) =
                (line + count_line_breaks(&text[counted_to..line_start]), line_start);
            let chief = uses.by_ref().take(words.len()).min_by_key(|it| it.role)?;
            let rank = Rank { role: chief.role, in_test: is_test || chief.is_in_test };
            best.add(
                rank,
                (Hit { line, found: matcher::Found { line_start, matched } }, chief.symbol),
            );
            found.lines += 1;
        }
        let mut writer = RowWriter::new(self.request, &self.words, &self.plan.site.show(path));
        for (rank, (hit, symbol)) in best.into_rows() {
            let mut row = FileRows { symbols: vec![symbol], ..FileRows::default() };
            writer.write(&mut row.records, text, &hit, cache);
            found.rows.push((rank, row));
        }
        Some(found)
    }
}

fn doubt_of(file_name: &[u8], window: &Window) -> Option<Doubt> {
    (!has_outline(file_name, window.text)).then_some(Doubt::OtherLanguage)
}

fn by_line<'a>(
    text: &'a [u8],
    words: &'a [Range<usize>],
) -> impl Iterator<Item = &'a [Range<usize>]> {
    words.chunk_by(|a, b| memchr::memchr(b'\n', &text[a.end..b.start]).is_none())
}
