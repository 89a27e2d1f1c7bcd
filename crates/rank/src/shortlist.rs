//! Orders the files of a tree that is too large to read, from a sketch of each.
//!
//! A sketch says which of a few literals each block of a file may hold. It may be wrong only by saying yes.
//! A literal counts by how few blocks say yes, so one that is often mistaken counts little.

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::evidence::Ranker;
use crate::query::Kind;
use crate::score::{prior, rarity};
use crate::words;

/// One bit of a block for each.
const MAX_PROBES: usize = u64::BITS as usize;
/// What a probe counts in a path, against 1 in a block.
const IN_NAME: f32 = 0.4;
const IN_FOLDER: f32 = 0.25;
/// The worth of one point of the final score, as a share of the best sketch's.
const POINT: f32 = 0.07;

pub struct Sketch<'a> {
    pub path: &'a [u8],
    /// For each block, a bit for each probe that it may hold.
    pub blocks: &'a [u64],
}

pub struct Shortlist<'a> {
    ranker: &'a Ranker,
    probes: Vec<Vec<String>>,
    weights: Vec<f32>,
}

impl<'a> Shortlist<'a> {
    pub fn new(ranker: &'a Ranker) -> Shortlist<'a> {
        let probes = ranker.query.terms.iter().filter_map(|term| {
            let spellings = match &term.kind {
                Kind::Word(root) => vec![root.clone()],
                Kind::Foreign(_) => term.casings(),
                Kind::Name(joined) => {
                    let parts = words::split(term.spelling.as_bytes());
                    let parts: Vec<_> =
                        parts.into_iter().map(|part| &term.spelling[part]).collect();
                    let typed = term.spelling.clone();
                    (parts.len() > 1).then(|| vec![joined.clone(), parts.join("_"), typed])?
                }
                Kind::Pair(..) => return None,
            };
            Some((spellings.iter().map(|text| text.to_ascii_lowercase()).collect(), term.weight))
        });
        let (probes, weights) = probes.take(MAX_PROBES).unzip();
        Shortlist { ranker, probes, weights }
    }

    /// A block holds a probe if it holds any of its spellings, in any ASCII case.
    pub fn probes(&self) -> &[Vec<String>] {
        &self.probes
    }

    /// The places of at most `most` of the files, the most promising first.
    pub fn choose(&self, files: &[Sketch], most: usize) -> Vec<usize> {
        let (mut in_blocks, mut blocks) = ([0u32; MAX_PROBES], 0);
        for &block in files.iter().flat_map(|file| file.blocks) {
            ones(block).for_each(|probe| in_blocks[probe] += 1);
            blocks += 1;
        }
        let in_paths = self.in_paths(files);
        let mut path_holders = [0u32; MAX_PROBES];
        in_paths
            .iter()
            .flat_map(|(name, folder)| ones(name | folder))
            .for_each(|probe| path_holders[probe] += 1);
        let worth_by = |holders: [u32; MAX_PROBES], all: usize| -> Vec<f32> {
            self.weights
                .iter()
                .zip(holders)
                .map(|(weight, holders)| weight * rarity(holders as f32, all as f32))
                .collect()
        };
        let (worth, path_worth) =
            (worth_by(in_blocks, blocks), worth_by(path_holders, files.len()));
        let sum = |bits: u64, worth: &[f32]| ones(bits).map(|probe| worth[probe]).sum::<f32>();

        let mut counts = [0u32; MAX_PROBES];
        let scores = files.iter().zip(in_paths).map(|(file, (name, folder))| {
            let (mut any, mut best_block) = (0, 0f32);
            for &block in file.blocks {
                any |= block;
                best_block = best_block.max(
                    ones(block)
                        .map(|probe| {
                            counts[probe] += 1;
                            worth[probe]
                        })
                        .sum(),
                );
            }
            let half = 0.3 + 0.2 * file.blocks.len() as f32;
            let spread = ones(any).map(|probe| {
                let count = std::mem::take(&mut counts[probe]) as f32;
                worth[probe] * count / (count + half)
            });
            let in_path =
                IN_NAME * sum(name, &path_worth) + IN_FOLDER * sum(folder & !name, &path_worth);
            spread.sum::<f32>() + best_block + in_path
        });
        let mut ranked: Vec<(f32, usize)> = scores.zip(0..).collect();
        let point = POINT * ranked.iter().fold(1e-6, |best, file| file.0.max(best));
        for (score, place) in &mut ranked {
            *score += self.ranker.query.mentions.of(files[*place].path).strength * point / POINT;
        }
        // A role takes long to tell, so only the likely files get theirs.
        keep_best(&mut ranked, 2 * most);
        for (score, place) in &mut ranked {
            *score += point * prior(self.ranker.role_of(files[*place].path, b""));
        }
        keep_best(&mut ranked, most);
        ranked.sort_unstable_by(by_score);
        ranked.into_iter().map(|(_, place)| place).collect()
    }

    /// The probes in each file's name, and in its folder's path.
    fn in_paths(&self, files: &[Sketch]) -> Vec<(u64, u64)> {
        let spellings = self
            .probes
            .iter()
            .enumerate()
            .flat_map(|(probe, all)| all.iter().map(move |it| (probe, it)));
        let (probes, spellings): (Vec<_>, Vec<_>) = spellings.unzip();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).prefilter(false).kind(Some(AhoCorasickKind::DFA));
        let Ok(finder) = builder.build(spellings) else { return vec![(0, 0); files.len()] };
        let bits = |text: &[u8]| {
            finder.find_overlapping_iter(text).fold(0, |bits, it| bits | 1 << probes[it.pattern()])
        };
        let mut last: (&[u8], u64) = (b"", 0);
        let each = files.iter().map(|file| {
            let stem = words::stem_of(file.path);
            let folder = &file.path[..stem.start];
            if folder != last.0 {
                last = (folder, bits(folder));
            }
            (bits(&file.path[stem]), last.1)
        });
        each.collect()
    }
}

fn by_score(one: &(f32, usize), other: &(f32, usize)) -> std::cmp::Ordering {
    other.0.total_cmp(&one.0).then(one.1.cmp(&other.1))
}

fn keep_best(ranked: &mut Vec<(f32, usize)>, count: usize) {
    if count < ranked.len() {
        ranked.select_nth_unstable_by(count, by_score);
        ranked.truncate(count);
    }
}

fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
