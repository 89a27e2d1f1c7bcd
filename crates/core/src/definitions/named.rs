//! The definitions of a name, best first, or the nearest names if it has none.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use repo_search_symbols::{Definition, Fit, Name, Origin, has_outline, is_code};
use serde::Deserialize;

use super::finder::{Finder, may_define};
use super::ranking::Best;
use super::record::{DefinitionsSummary, Record, RecordPage};
use super::unparsed::Doubt;
use crate::base::error::{Error, Result};
use crate::base::path::name_of;
use crate::base::request::SearchRequest;
use crate::exec::Deadline;
use crate::matcher::Cache;
use crate::query::{Context, File, Plan, Query};
use crate::read::{Miss, Window};
use crate::report::Summary;

const MAX_NEAREST: usize = 8;
/// How much output may wait for its turn.
const MAX_WAITING_BYTES: f32 = (8 << 20) as f32;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DefinitionsQuery"))]
#[serde(rename_all = "camelCase")]
pub struct DefinitionsRequest {
    #[serde(flatten)]
    search: SearchRequest,
    /// The patterns are those of a search, and select the definitions whose names they touch. Else there is one: a name.
    by_pattern: bool,
    /// A definition that takes more output than this gives its outline in place of its text.
    max_text_bytes: usize,
    /// The most output that such an outline may take as JSON.
    max_outline_bytes: usize,
    /// The headings of Markdown count.
    headings: bool,
    /// A name that has no definition is worth a second pass, for the names near it.
    nearest: bool,
}

/// The order in which a person wants definitions. Path order settles the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// 0 for the very name.
    distance: usize,
    origin: Origin,
    is_declaration: bool,
    kind: u8,
}

impl Rank {
    fn of(definition: &Definition, distance: usize, origin: Origin) -> Rank {
        let kind = match definition.kind {
            "class" | "struct" | "interface" | "trait" | "enum" | "union" | "type" => 0,
            "function" | "method" => 1,
            "macro" | "constant" | "variable" => 2,
            "property" | "field" | "member" => 3,
            _ => 4,
        };
        Rank { distance, origin, is_declaration: definition.is_declaration, kind }
    }
}

/// The distances of a definition whose qualifiers are not the very ones that were asked for.
const LOOSE: usize = 1;
const OTHER_QUALIFIERS: usize = 2;

struct Named<'a> {
    request: &'a DefinitionsRequest,
    finder: Finder<'a>,
    goal: Goal<'a>,
}

#[derive(Clone, Copy)]
enum Goal<'a> {
    Name(&'a Name),
    Pattern,
    Near(&'a Name),
}

type Found = (Vec<(Rank, Record)>, Option<Doubt>);

pub fn name_in(context: &Context) -> Result<Name> {
    match &context.patterns[..] {
        [name] if !name.trim_ascii().is_empty() => Ok(Name::new(&String::from_utf8_lossy(name))),
        _ => Err(Error::usage("one name is needed")),
    }
}

pub fn definitions(
    request: &DefinitionsRequest,
    context: &Context,
) -> Result<Summary<DefinitionsSummary>> {
    let search = &request.search;
    let plan = Plan::new(&search.selection, context)?;
    let name = (!request.by_pattern).then(|| name_in(context)).transpose()?;
    let query = match &name {
        Some(name) => {
            Named { request, finder: Finder::of_name(name, search, &plan)?, goal: Goal::Name(name) }
        }
        None => Named {
            request,
            finder: Finder::of_patterns(&context.patterns, search, &plan)?,
            goal: Goal::Pattern,
        },
    };
    let (mut own, mut counts) = (DefinitionsSummary::default(), [0; 3]);
    let mut best = Best::new((search.offset + search.max + 1).max(MAX_NEAREST as u64));
    let mut coverage = plan.run(&query, query.finder.wanted(), |path, (records, doubt), _| {
        let path = plan.site.show(path);
        own.unparsed.add(doubt, &path);
        for (rank, mut record) in records {
            counts[rank.distance] += 1;
            record.file = path.to_string();
            best.add(rank, record);
        }
        Continue(())
    })?;

    // Loose qualifiers count only for want of exact ones, while a pattern gives all that it touches.
    let farthest = if request.by_pattern || counts[0] == 0 { LOOSE } else { 0 };
    own.total = counts[..=farthest].iter().sum();
    if own.total > 0 {
        let mut page = RecordPage::new(search);
        let mut records = best.into_rows().take_while(|(rank, _)| rank.distance <= farthest);
        if let Break(bound) = records.try_for_each(|(_, record)| page.add(record)) {
            coverage.end(bound, None);
        }
        own.definitions = page.records;
    } else if counts[OTHER_QUALIFIERS] > 0 {
        own.nearest = distinct_names(best);
    } else if let Some(name) =
        name.as_ref().filter(|_| request.nearest && !context.deadline.is_due())
    {
        own.nearest = nearest(name, request, &plan)?;
    }
    Ok(Summary { coverage, own })
}

fn nearest(name: &Name, request: &DefinitionsRequest, plan: &Plan) -> Result<Vec<String>> {
    let query = Named { request, finder: Finder::near(name, plan)?, goal: Goal::Near(name) };
    // One name may have many definitions.
    let mut best = Best::new(16 * MAX_NEAREST as u64);
    plan.run(&query, query.finder.wanted(), |_, (records, _), _| {
        records.into_iter().for_each(|(rank, record)| best.add(rank, record));
        Continue(())
    })?;
    Ok(distinct_names(best))
}

fn distinct_names(best: Best<Rank, Record>) -> Vec<String> {
    let mut names = Vec::new();
    for (_, record) in best.into_rows() {
        if names.len() < MAX_NEAREST && !names.contains(&record.entry.name) {
            names.push(record.entry.name);
        }
    }
    names
}

impl Query for Named<'_> {
    type Found = Found;
    type Scratch = Cache;

    fn scratch(&self, deadline: &Deadline) -> Cache {
        Cache::new(deadline.clone())
    }

    fn examine(&self, file: &mut File, cache: &mut Cache) -> Result<Option<Found>, Miss> {
        let (path, name, deadline) = (file.path, name_of(file.path), file.deadline);
        let mut doubt = None;
        let glance = |window: &Window, words: &[Range<usize>]| {
            let is_read = self.reads(name, window.text);
            doubt = (!is_read).then_some(Doubt::OtherLanguage);
            (is_read || !name.contains(&b'.')) && may_define(name, window, words)
        };
        let study = |window: &Window, words: &[Range<usize>], cache: &mut Cache| {
            self.study(path, window, words, cache, &|| deadline.is_due())
        };
        let found = self.finder.read(file, cache, glance, study)?;
        Ok(found.or(doubt.map(|doubt| (Vec::new(), Some(doubt)))))
    }

    fn weight(&self, (records, _): &Found) -> f32 {
        records.iter().map(|(_, record)| record.output_bytes()).sum::<usize>() as f32
            / MAX_WAITING_BYTES
    }
}

impl Named<'_> {
    fn reads(&self, file_name: &[u8], text: &[u8]) -> bool {
        if self.request.headings { has_outline(file_name, text) } else { is_code(file_name, text) }
    }

    /// `None` if `stop` said to give up.
    fn study(
        &self,
        path: &[u8],
        window: &Window,
        words: &[Range<usize>],
        cache: &mut Cache,
        stop: &dyn Fn() -> bool,
    ) -> Option<Found> {
        let (file_name, text) = (name_of(path), window.text);
        if !self.reads(file_name, text) {
            return Some((Vec::new(), Some(Doubt::OtherLanguage)));
        }
        let found = repo_search_symbols::definitions(file_name, text, words, stop)?;
        let doubt = found.unread.then_some(Doubt::Syntax);
        if found.definitions.is_empty() {
            return Some((Vec::new(), doubt));
        }
        let origin = Origin::of(path, text);
        let matches = if let Goal::Pattern = self.goal {
            self.finder.matches(window, cache)
        } else {
            Vec::new()
        };
        let (mut records, mut whole_outline) = (Vec::new(), None);
        for definition in &found.definitions {
            let name = &definition.name_range;
            let distance = match self.goal {
                Goal::Name(asked) => match asked.fit(definition, &String::from_utf8_lossy(path)) {
                    Fit::Exact => 0,
                    Fit::Loose => LOOSE,
                    Fit::None => OTHER_QUALIFIERS,
                },
                Goal::Pattern => {
                    let around = matches.get(matches.partition_point(|it| it.end < name.end));
                    if around.is_some_and(|it| it.start <= name.start) { 0 } else { LOOSE }
                }
                Goal::Near(asked) => asked.distance_to(&text[name.clone()]).unwrap_or(usize::MAX),
            };
            let mut record = Record::of(definition, origin);
            let wants_text = !matches!(self.goal, Goal::Near(_)) && distance != OTHER_QUALIFIERS;
            if wants_text && !record.add_text(definition, text, self.request.max_text_bytes) {
                if whole_outline.is_none() {
                    whole_outline = Some(repo_search_symbols::outline(file_name, text, stop)?);
                }
                record.add_outline(
                    definition,
                    &whole_outline.as_ref()?.definitions,
                    self.request.max_outline_bytes,
                );
            }
            records.push((Rank::of(definition, distance, origin), record));
        }
        Some((records, doubt))
    }
}
