//! A folder or a file as a query knows it: what it may take as read, and what it must check on the disk.
//!
//! A record is *trusted* when events vouch for it. Any other counts only once its stamp is confirmed, which
//! is all that a sweep is.

use std::ptr;
use std::sync::Arc;

use super::changes::Names;
use super::snapshot::{Block, FileRecord, FolderRecord, Held, Node};
use super::stretch::Stretch;
use super::view::View;
use crate::base::stamp::Stamp;
use crate::platform::Stat;
use crate::read::MAP_FROM_BYTES;
use crate::report::Tally;
use crate::search::Region;
use crate::walk::{Folder, Listing, Scope, ScopePrint};

impl View {
    /// The index's root, if it is the folder at `path`.
    pub fn root_at(&self, path: &[u8]) -> Option<KnownFolder<'_>> {
        let node = self.snapshot.nodes.first().filter(|root| *root.record.path == *path)?;
        Some(KnownFolder { view: self, node, is_trusted: self.is_trusted })
    }

    #[inline]
    pub(super) fn file(&self, place: usize, is_trusted: bool) -> KnownFile<'_> {
        let record = &self.snapshot.files[place].record;
        let may_match = self.marked_files.as_ref().is_none_or(|marks| marks.contains(place))
            && self.snapshot.blocks_of(record).iter().any(|block| self.is_candidate(block));
        let is_wanted =
            self.question.need.is_none() || u64::from(record.size) > self.question.max_bytes;
        let is_trusted = is_trusted && !record.is_linked;
        KnownFile { view: self, record, is_trusted, is_needed: may_match || is_wanted }
    }
}

#[derive(Clone, Copy)]
pub struct KnownFolder<'a> {
    view: &'a View,
    node: &'a Node,
    is_trusted: bool,
}

impl<'a> KnownFolder<'a> {
    pub fn record(self) -> &'a Arc<FolderRecord> {
        &self.node.record
    }

    /// It with all below it, if none of that has changed or is too large for the query.
    pub fn stretch(self, inherited: ScopePrint) -> Option<Stretch<'a>> {
        let KnownFolder { view, node, is_trusted } = self;
        let stretch = Stretch { view, folders: node.subtree.clone(), files: node.files.clone() };
        let has_same_files = || {
            node.inherited == inherited
                || inherited.lifts_rules() && stretch.tally().skipped.ignored == 0
        };
        let is_quiet =
            is_trusted && !view.in_doubt.contains(node.subtree.start) && has_same_files();
        (is_quiet && u64::from(node.largest_file) <= view.question.max_bytes).then_some(stretch)
    }

    /// It and the folders below it, as recorded.
    pub fn subtree(self) -> impl Iterator<Item = &'a FolderRecord> {
        self.view.snapshot.nodes[self.node.subtree.clone()].iter().map(|node| &*node.record)
    }

    /// Its listing, if that is current for sure.
    pub fn unchanged_listing(self, inherited: &Scope) -> Option<&'a Arc<Listing>> {
        let record = self.record();
        let is_quiet =
            self.is_trusted && !record.listing.inside.is_volatile && self.changed_names().is_none();
        (is_quiet && record.inherited == inherited.fingerprint()).then_some(&record.listing)
    }

    /// Its listing, if the folder's stamp and its rules are still the same.
    pub fn confirmed_listing(self, folder: &Folder) -> Option<&'a Arc<Listing>> {
        let FolderRecord { listing, stamp, .. } = &**self.record();
        // FAT, as Windows drives it, leaves a folder's times alone when its entries change.
        if cfg!(windows)
            || listing.inside.is_linked_worktree
            || folder.scope.fingerprint().lifts_rules()
        {
            return None;
        }
        let has_same_rules = || {
            let recorded = listing.inside.scope.fingerprint();
            folder.enter(listing.markers).is_ok_and(|now| now.scope.fingerprint() == recorded)
        };
        let has_same_entries = folder.dir.stat().is_ok_and(|stat| Some(Stamp::of(&stat)) == *stamp);
        self.view.checked(has_same_entries && has_same_rules()).then_some(listing)
    }

    pub fn entries(self) -> KnownEntries<'a> {
        KnownEntries { folder: self, changed: self.changed_names() }
    }

    fn changed_names(self) -> Option<&'a Names> {
        self.view.changes.folders.get(&self.node.record.watch?)
    }
}

#[derive(Clone, Copy)]
pub struct KnownEntries<'a> {
    folder: KnownFolder<'a>,
    changed: Option<&'a Names>,
}

/// Where an entry stands in a listing, which saves a look-up if that is the index's own.
type Listed<'a> = Option<(&'a Listing, usize)>;

impl<'a> KnownEntries<'a> {
    pub fn folder(self, name: &[u8], listed: Listed) -> Option<KnownFolder<'a>> {
        let KnownFolder { view, is_trusted, .. } = self.folder;
        let Held::Folder(place) = view.snapshot.entries[self.number_of(name, listed)?] else {
            return None;
        };
        let node = &view.snapshot.nodes[place as usize];
        Some(KnownFolder { view, node, is_trusted: is_trusted && !self.has_changed(name) })
    }

    #[inline]
    pub fn file(self, name: &[u8], listed: Listed) -> Option<KnownFile<'a>> {
        let KnownFolder { view, is_trusted, .. } = self.folder;
        let number = self.number_of(name, listed).filter(|_| !self.has_changed(name))?;
        let Held::File(place) = view.snapshot.entries[number] else { return None };
        Some(view.file(place as usize, is_trusted))
    }

    fn number_of(self, name: &[u8], listed: Listed) -> Option<usize> {
        let Node { record, first_entry, .. } = self.folder.node;
        let own = listed.filter(|(listing, _)| ptr::eq(*listing, &*record.listing));
        Some(
            first_entry
                + own.map(|(_, position)| position).or_else(|| record.listing.position(name))?,
        )
    }

    fn has_changed(self, name: &[u8]) -> bool {
        self.changed.is_some_and(|names| names.contains_key(name))
    }
}

#[derive(Clone, Copy)]
pub struct KnownFile<'a> {
    view: &'a View,
    record: &'a FileRecord,
    is_trusted: bool,
    /// The query has a use for it even as it was recorded.
    is_needed: bool,
}

impl<'a> KnownFile<'a> {
    /// Its counts, if it cannot match, for sure.
    pub fn ruled_out(self) -> Option<Tally> {
        (self.is_trusted && !self.is_needed).then(|| self.view.as_asked(self.record.tally()))
    }

    /// Its counts, if it cannot match as recorded and `stat` shows that it still is so.
    pub fn ruled_out_by(self, stat: impl FnOnce() -> Option<Stat>) -> Option<Tally> {
        (!self.is_needed && self.current(stat).is_some())
            .then(|| self.view.as_asked(self.record.tally()))
    }

    /// What is recorded, if it is trusted or `stat` confirms it.
    pub(super) fn current(
        self,
        stat: impl FnOnce() -> Option<Stat>,
    ) -> Option<(&'a FileRecord, &'a [Block])> {
        let is_current = self.is_trusted || self.view.checked(self.record.is_proven_by(&stat()?));
        is_current.then(|| (self.record, self.view.snapshot.blocks_of(self.record)))
    }

    /// Whether the open file's matches all lie in `regions`, and those are the better way to read it.
    pub fn narrows(self, stat: &Stat) -> bool {
        let KnownFile { view, record, is_trusted, .. } = self;
        let is_current =
            view.checked((is_trusted || record.is_settled) && record.stamp == Stamp::of(stat));
        let is_small = |region: Region| (region.bytes.len() as u64) < MAP_FROM_BYTES;
        is_current
            && !record.is_binary
            && stat.size <= view.question.max_bytes
            && view.candidates.is_some()
            && (stat.size < MAP_FROM_BYTES || self.regions().all(is_small))
    }

    /// Its runs of whole lines that may match.
    pub fn regions(self) -> impl Iterator<Item = Region> {
        let mut start = 0;
        let wholes = self.view.snapshot.blocks_of(self.record).chunk_by(Block::is_continued_by);
        let mut regions = wholes
            .filter_map(move |parts| {
                let bytes = start..parts[parts.len() - 1].end as usize;
                start = bytes.end;
                let may_match = parts.iter().any(|part| self.view.is_candidate(part));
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

    pub fn is_binary(self) -> bool {
        self.record.is_binary
    }

    pub fn is_verbatim(self) -> bool {
        self.record.is_verbatim
    }

    pub fn is_other_encoding(self) -> bool {
        self.view.question.counts_other_encodings && !self.record.is_utf8
    }
}
