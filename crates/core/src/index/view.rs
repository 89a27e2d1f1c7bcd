//! The index as one query sees it: which blocks may match, and which folders are in doubt.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fixedbitset::FixedBitSet;

use super::changes::Changes;
use super::snapshot::{Block, Snapshot};
use crate::matcher::Needed;
use crate::report::Tally;

/// From this share of the blocks on, candidates are not marked. Up to `FEW_BLOCKS` in all, the share is of that.
const DENSE_FROM_ONE_IN: usize = 16;
const FEW_BLOCKS: usize = 16_384;

#[derive(Default)]
pub struct Question {
    /// None when every file is wanted by name.
    pub need: Option<Needed>,
    pub max_bytes: u64,
    pub counts_other_encodings: bool,
    /// Filters may drop any file, and its counts with it.
    pub filters_files: bool,
}

pub struct View {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) changes: Arc<Changes>,
    pub(super) question: Question,
    pub(super) is_trusted: bool,
    /// One bit for each slot whose block may match. None if all may.
    pub(super) candidates: Option<Vec<u64>>,
    /// The files with such a block, and those whose counts are in doubt. None if they are not few.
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
        question: Question,
        is_trusted: bool,
        candidates: Option<Vec<u64>>,
        is_outdated: Arc<AtomicBool>,
    ) -> View {
        let mut in_doubt = snapshot.always_in_doubt.clone();
        for node in changes.folders.keys().flat_map(|&watch| snapshot.watched_by(watch)) {
            snapshot.mark(&mut in_doubt, node.subtree.start);
        }
        let marked_files =
            candidates.as_ref().and_then(|bits| mark_files(&snapshot, bits, &question));
        View {
            snapshot,
            changes,
            question,
            is_trusted,
            candidates,
            marked_files,
            in_doubt,
            is_outdated,
        }
    }

    pub(super) fn is_candidate(&self, block: &Block) -> bool {
        self.candidates
            .as_ref()
            .is_none_or(|bits| bits[block.slot as usize / 64] >> (block.slot % 64) & 1 == 1)
    }

    pub(super) fn as_asked(&self, mut tally: Tally) -> Tally {
        tally.other_encodings *= u32::from(self.question.counts_other_encodings);
        tally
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
fn mark_files(snapshot: &Snapshot, candidates: &[u64], question: &Question) -> Option<FixedBitSet> {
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
    if question.filters_files {
        marks.union_with(&snapshot.sums.binary);
    }
    if question.filters_files && question.counts_other_encodings {
        marks.union_with(&snapshot.sums.other_encodings);
    }
    Some(marks)
}
