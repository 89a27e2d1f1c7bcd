//! Reads the files that may answer a query: all of a small tree, and a shortlist of a large one.
//!
//! The shortlist comes from the blocks' signatures. The index has them, and a scan works out the same ones.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use repo_search_rank::{Evidence, Ranker, Shortlist, Sketch};

use crate::base::bound::Bound;
use crate::base::error::Result;
use crate::exec::Deadline;
use crate::index::{Probes, Sketched};
use crate::query::{File, Plan, Query, Wanted};
use crate::read::{Escapes, Miss, Reach};
use crate::report::Coverage;

/// Up to this many files are all read.
const SMALL_TREE: usize = 8_000;
/// Only this much of a file is ranked.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// The shortlist ends at either.
const SHORTLIST_FILES: usize = 1_200;
const SHORTLIST_BYTES: u64 = 24 << 20;
/// The files outside the shortlist that are read too, to tell how rare each word is.
const SAMPLE_FILES: usize = 200;
/// A file may take this share of the shortlist's bytes, unless it is among the first few.
const LARGEST_SHARE: u64 = 32;
const FIRST_FEW: usize = 3;

pub struct ReadFile {
    pub path: Box<[u8]>,
    pub evidence: Evidence,
    /// How many of the tree's files it represents.
    pub stands_for: f32,
}

#[derive(Default)]
pub struct Gathered {
    /// Those that have anything of the query.
    pub files: Vec<ReadFile>,
    /// The tree's text files.
    pub total: usize,
}

pub fn gather(plan: &Plan, ranker: &Ranker, deadline: &Deadline) -> Result<(Gathered, Coverage)> {
    let mut count = 0;
    plan.list(
        |_| Some(()),
        |_, (), _| {
            count += 1;
            if count > SMALL_TREE { Break(Bound::MaxResults) } else { Continue(()) }
        },
    )?;
    if count > SMALL_TREE { read_shortlist(plan, ranker, deadline) } else { read_all(plan, ranker) }
}

fn read_all(plan: &Plan, ranker: &Ranker) -> Result<(Gathered, Coverage)> {
    let mut read = Gathered::default();
    let coverage = plan.run(&Reading(ranker), Wanted::default(), |path, evidence, _| {
        read.total += 1;
        read.files.extend(evidence.map(|evidence| ReadFile {
            path: path.into(),
            evidence,
            stands_for: 1.,
        }));
        Continue(())
    })?;
    Ok((read, coverage))
}

fn read_shortlist(
    plan: &Plan,
    ranker: &Ranker,
    deadline: &Deadline,
) -> Result<(Gathered, Coverage)> {
    let shortlist = Shortlist::new(ranker);
    let probes = Probes::new(shortlist.probes());
    let (mut paths, mut blocks) = (Vec::new(), Vec::new());
    let mut files: Vec<(Range<usize>, Range<usize>, u64)> = Vec::new();
    let mut coverage = plan.run(&Sketching(probes), Wanted::default(), |path, sketched, _| {
        files.push((
            append(&mut paths, path),
            append(&mut blocks, &sketched.blocks),
            sketched.size,
        ));
        Continue(())
    })?;
    let sketches: Vec<_> = (files.iter().cloned())
        .map(|(path, own, _)| Sketch { path: &paths[path], blocks: &blocks[own] })
        .collect();

    let chosen = with_sample(
        shortlist.choose(&sketches, SHORTLIST_FILES),
        |place| files[place].2,
        files.len(),
    );
    let paths: Vec<_> = chosen.iter().map(|&(place, _)| sketches[place].path).collect();
    let examine = |place: usize, text: &[u8]| {
        let evidence = ranker.evidence(paths[place], head_of(text))?;
        Some(ReadFile { path: paths[place].into(), evidence, stands_for: chosen[place].1 })
    };
    let read = plan.revisit(&paths, deadline, &mut coverage, examine)?;
    Ok((Gathered { files: read, total: files.len() }, coverage))
}

/// What fits of the shortlist, then an even sample of the other files. Each comes with how many it stands for.
fn with_sample(
    shortlist: Vec<usize>,
    size_of: impl Fn(usize) -> u64,
    total: usize,
) -> Vec<(usize, f32)> {
    let is_modest = |place: usize| size_of(place) <= SHORTLIST_BYTES / LARGEST_SHARE;
    let (mut chosen, mut is_chosen, mut bytes) = (Vec::new(), vec![false; total], 0);
    for (order, place) in shortlist.into_iter().enumerate() {
        if order < FIRST_FEW || is_modest(place) && bytes < SHORTLIST_BYTES {
            bytes += if is_modest(place) { size_of(place) } else { 0 };
            is_chosen[place] = true;
            chosen.push((place, 1.));
        }
    }
    let step = total.div_ceil(SAMPLE_FILES).max(1);
    let sample = (0..total).step_by(step).filter(|&place| !is_chosen[place] && is_modest(place));
    chosen.extend(sample.map(|place| (place, step as f32)));
    chosen
}

pub fn head_of(text: &[u8]) -> &[u8] {
    &text[..text.len().min(MAX_TEXT_BYTES)]
}

fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<usize> {
    all.extend_from_slice(more);
    all.len() - more.len()..all.len()
}

struct Reading<'a>(&'a Ranker);

impl Query for Reading<'_> {
    type Found = Option<Evidence>;
    type Scratch = ();

    fn scratch(&self, _: &Deadline) {}

    fn examine(&self, file: &mut File, _: &mut ()) -> Result<Option<Self::Found>, Miss> {
        let (path, mut evidence) = (file.path, None);
        file.read(Reach::WholeFile, |window| {
            evidence = self.0.evidence(path, head_of(window.text));
            false
        })?;
        Ok(Some(evidence))
    }
}

struct Sketching(Probes);

impl Query for Sketching {
    type Found = Sketched;
    type Scratch = ();

    fn scratch(&self, _: &Deadline) {}

    fn examine(&self, file: &mut File, _: &mut ()) -> Result<Option<Sketched>, Miss> {
        let mut sketched = Sketched { size: file.size(), blocks: Default::default() };
        let escapes = Escapes::of(file.path, file.size());
        file.read(Reach::NONE, |window| {
            self.0.sketch(window, escapes, &mut sketched);
            true
        })?;
        Ok(Some(sketched))
    }

    fn probes(&self) -> Option<&Probes> {
        Some(&self.0)
    }

    fn recall(&self, sketched: Sketched) -> Option<Sketched> {
        Some(sketched)
    }
}
