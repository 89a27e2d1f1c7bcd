//! The index as one query sees it: which blocks may match, and which folders are in doubt.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fixedbitset::FixedBitSet;

use super::changes::Changes;
use super::records::{Block, FileRecord};
use super::sketch::{Probes, Sketched};
use super::snapshot::Snapshot;
use crate::base::lines::Region;
use crate::base::stamp::Stamp;
use crate::base::unsearched::Unsearched;
use crate::matcher::Required;
use crate::platform::Stat;
use crate::read::{LARGE_FILE_BYTES, Miss, Source};
use crate::walk::CachedFile;

/// From this share of the blocks on, candidates are not marked. Up to `FEW_BLOCKS` in all, the share is of that.
const DENSE_FROM_ONE_IN: usize = 16;
const FEW_BLOCKS: usize = 16_384;

/// What a query asks of the index.
#[derive(Default)]
pub struct Lookup {
    /// None when every file is wanted by name.
    pub required: Option<Required>,
    pub probes: Option<Probes>,
    pub max_bytes: u64,
    pub counts_other_encodings: bool,
    /// Filters may drop any file, and its counts with it.
    pub filters_files: bool,
    pub visits_every_folder: bool,
}

pub struct View {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) changes: Arc<Changes>,
    pub(super) lookup: Lookup,
    pub(super) is_trusted: bool,
    /// One bit for each slot whose block may match. None if all may.
    pub(super) candidates: Option<Vec<u64>>,
    /// For each slot, a bit for each probe that its block may hold.
    pub(super) probed: Option<Vec<u64>>,
    /// The files with such a block, and those whose counts are in doubt or that are to be named. None if they are not few.
    pub(super) marked_files: Option<FixedBitSet>,
    /// The folders that may not be as recorded, and those above them.
    pub(super) in_doubt: FixedBitSet,
    /// Asks for a refresh.
    is_outdated: Arc<AtomicBool>,
}

impl View {
    pub(super) fn new(
        snapshot: Arc<Snapshot>,
        changes: Arc<Changes>,
        lookup: Lookup,
        is_trusted: bool,
        candidates: Option<Vec<u64>>,
        probed: Option<Vec<u64>>,
        is_outdated: Arc<AtomicBool>,
    ) -> View {
        let mut in_doubt = snapshot.always_in_doubt.clone();
        for node in changes.folders.keys().flat_map(|&watch| snapshot.watched_by(watch)) {
            snapshot.mark(&mut in_doubt, node.subtree.start);
        }
        let marked_files =
            candidates.as_ref().and_then(|bits| mark_files(&snapshot, bits, &lookup));
        View {
            snapshot,
            changes,
            lookup,
            is_trusted,
            candidates,
            probed,
            marked_files,
            in_doubt,
            is_outdated,
        }
    }

    /// How many entries and bytes of text it holds.
    pub fn size(&self) -> (u64, u64) {
        (self.snapshot.totals.entries(), self.snapshot.totals.bytes())
    }

    /// Whether events vouch for what has not changed. If not, the query sweeps.
    pub fn follows_events(&self) -> bool {
        self.is_trusted
    }

    /// Whether the file cannot match as recorded, and is still so by events or by `stat`.
    pub fn rules_out(&self, file: CachedFile, stat: impl FnOnce() -> Option<Stat>) -> bool {
        !file.is_needed && self.current(file, stat).is_some()
    }

    /// None without probes, and for a file that has to be opened.
    #[inline]
    pub fn sketch(
        &self,
        file: CachedFile,
        stat: impl FnOnce() -> Option<Stat>,
    ) -> Option<Sketched> {
        let probed = self.probed.as_ref()?;
        let (record, blocks) = self.current(file, stat)?;
        let size = u64::from(record.size);
        let blocks = blocks.iter().map(|block| probed[block.slot as usize]).collect();
        (!record.is_binary && size <= self.lookup.max_bytes).then_some(Sketched { size, blocks })
    }

    /// The open file, without a first look at it where events vouch for its record.
    pub fn source(&self, file: CachedFile, opened: io::Result<File>) -> Result<Source, Miss> {
        let FileRecord { size, stamp, is_settled, is_binary, .. } = *self.record(file);
        match file.is_trusted && is_settled && !is_binary && u64::from(size) < LARGE_FILE_BYTES {
            true => Source::recorded(opened, size.into(), stamp),
            false => Source::new(opened),
        }
    }

    /// The runs of whole lines that hold all the open file's matches, if those are the better way to read it.
    pub fn regions(
        &self,
        file: CachedFile,
        source: &Source,
    ) -> Option<impl Iterator<Item = Region>> {
        let record = self.record(file);
        let is_small = |region: Region| (region.bytes.len() as u64) < LARGE_FILE_BYTES;
        let narrows = source.stat().is_none_or(|stat| self.is_proven(record, stat))
            && record.is_verbatim
            && !record.is_binary
            && source.size <= self.lookup.max_bytes
            && self.candidates.is_some()
            && (source.size < LARGE_FILE_BYTES || self.regions_of(record).all(is_small));
        narrows.then(|| self.regions_of(record))
    }

    fn regions_of(&self, record: &FileRecord) -> impl Iterator<Item = Region> {
        let mut start = 0;
        let wholes = self.snapshot.blocks_of(record).chunk_by(Block::is_continued_by);
        let mut regions = wholes
            .filter_map(move |parts| {
                let bytes = start..parts[parts.len() - 1].end as usize;
                start = bytes.end;
                let may_match = parts.iter().any(|part| self.is_candidate(part));
                may_match.then(|| Region { bytes, first_line: parts[0].first_line.into() })
            })
            .peekable();
        std::iter::from_fn(move || {
            let mut region = regions.next()?;
            while let Some(next) = regions.next_if(|next| next.bytes.start == region.bytes.end) {
                region.bytes.end = next.bytes.end;
            }
            Some(region)
        })
    }

    /// What is recorded, if it is trusted or `stat` confirms it.
    pub(super) fn current(
        &self,
        file: CachedFile,
        stat: impl FnOnce() -> Option<Stat>,
    ) -> Option<(&FileRecord, &[Block])> {
        let record = self.record(file);
        let is_current = file.is_trusted || self.is_proven(record, &stat()?);
        is_current.then(|| (record, self.snapshot.blocks_of(record)))
    }

    /// Whether `stat` shows that the file is as recorded.
    fn is_proven(&self, record: &FileRecord, stat: &Stat) -> bool {
        let may_lack_write = record.is_young && self.changes.lost.is_some();
        self.checked(record.is_settled && !may_lack_write && record.stamp == Stamp::of(stat))
    }

    pub(super) fn record(&self, file: CachedFile) -> &FileRecord {
        &self.snapshot.files[file.id as usize].record
    }

    pub(super) fn cached_file(&self, id: u32, is_trusted: bool) -> CachedFile {
        let record = &self.snapshot.files[id as usize].record;
        let is_marked = self.marked_files.as_ref().is_none_or(|marks| marks.contains(id as usize));
        let may_match = || {
            self.lookup.required.is_none()
                || self.snapshot.blocks_of(record).iter().any(|block| self.is_candidate(block))
        };
        let is_large =
            self.lookup.required.is_some() && u64::from(record.size) > self.lookup.max_bytes;
        // A refresh reads a file again whose stamp was too young, so that it then has one that proves something.
        let is_unproven = self.lookup.visits_every_folder && !record.is_settled;
        let is_trusted = is_trusted && !record.is_linked && !is_unproven;
        let is_other_encoding = self.lookup.counts_other_encodings && !record.is_utf8;
        let unsearched = Unsearched::of_file(record.is_lfs_pointer, is_other_encoding);
        CachedFile { id, is_trusted, is_needed: is_large || is_marked && may_match(), unsearched }
    }

    fn is_candidate(&self, block: &Block) -> bool {
        self.candidates
            .as_ref()
            .is_none_or(|bits| bits[block.slot as usize / 64] >> (block.slot % 64) & 1 == 1)
    }

    /// Passes on the outcome of a check against the disk.
    pub(super) fn checked(&self, is_current: bool) -> bool {
        if !is_current {
            self.is_outdated.store(true, Relaxed);
        }
        is_current
    }
}

/// None where so much of the tree may match that marking costs more than looking at files as they come up.
fn mark_files(snapshot: &Snapshot, candidates: &[u64], lookup: &Lookup) -> Option<FixedBitSet> {
    let count: usize = candidates.iter().map(|word| word.count_ones() as usize).sum();
    if count * DENSE_FROM_ONE_IN > snapshot.blocks.len().max(FEW_BLOCKS) {
        return None;
    }
    let mut marks = FixedBitSet::with_capacity(snapshot.files.len());
    for (&(mut bits), owners) in candidates.iter().zip(snapshot.owners.chunks(64)) {
        while bits != 0 {
            let owner = owners[bits.trailing_zeros() as usize];
            if owner != Snapshot::NO_OWNER {
                marks.insert(owner as usize);
            }
            bits &= bits - 1;
        }
    }
    if lookup.filters_files {
        marks.union_with(&snapshot.totals.binary);
    }
    marks.union_with(&snapshot.totals.lfs_pointers);
    if lookup.counts_other_encodings {
        marks.union_with(&snapshot.totals.other_encodings);
    }
    Some(marks)
}
