//! A view as the walk's cache: what a query may take as read, and what it must check on the disk.
//!
//! A record is *trusted* when events vouch for it. Any other counts only once its stamp is confirmed, which
//! is all that a sweep is.

use std::ops::Bound::Included;
use std::ops::Range;
use std::ptr;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::changes::Names;
use super::records::{FolderRecord, Held, Node};
use super::view::View;
use crate::base::stamp::Stamp;
use crate::base::tally::Tally;
use crate::walk::{
    Cache, CachedFile, CachedFolder, FolderMemos, Listed, Listing, OpenFolder, Scope, ScopePrint,
    Span,
};

/// Listing this many entries takes about as long as asking after one by name.
const ENTRIES_WORTH_A_STAT: usize = 8;
/// Each may move all entries of the listing.
const MAX_PATCHED_NAMES: usize = 256;

impl Cache for View {
    fn root_at(&self, path: &[u8]) -> Option<CachedFolder> {
        let is_root = *self.snapshot.nodes.first()?.record.path == *path;
        is_root.then_some(CachedFolder { id: 0, is_trusted: self.is_trusted })
    }

    fn subfolder(&self, folder: CachedFolder, name: &[u8], listed: Listed) -> Option<CachedFolder> {
        let Held::Folder(id) = self.entry(folder, name, listed)? else { return None };
        Some(CachedFolder { id, is_trusted: folder.is_trusted && !self.has_changed(folder, name) })
    }

    fn file(&self, folder: CachedFolder, name: &[u8], listed: Listed) -> Option<CachedFile> {
        let Held::File(id) = self.entry(folder, name, listed)? else { return None };
        (!self.has_changed(folder, name)).then(|| self.cached_file(id, folder.is_trusted))
    }

    fn unchanged_listing(&self, folder: CachedFolder, inherited: &Scope) -> Option<&Arc<Listing>> {
        let record = &self.node(folder).record;
        let is_quiet = folder.is_trusted
            && !record.listing.inside.is_volatile
            && self.changed_names(folder).is_none();
        (is_quiet && record.inherited == inherited.fingerprint()).then_some(&record.listing)
    }

    fn confirmed_listing(&self, folder: CachedFolder, open: &OpenFolder) -> Option<&Arc<Listing>> {
        let FolderRecord { listing, stamp, .. } = &*self.node(folder).record;
        // FAT, as Windows drives it, leaves a folder's times alone when its entries change.
        if cfg!(windows)
            || listing.inside.is_linked_worktree
            || open.scope.fingerprint().lifts_rules()
        {
            return None;
        }
        let has_same_entries = open.dir.stat().is_ok_and(|stat| Some(Stamp::of(&stat)) == *stamp);
        self.checked(has_same_entries && listing.has_same_rules(open)).then_some(listing)
    }

    fn changed_listing(
        &self,
        folder: CachedFolder,
        open: &OpenFolder,
    ) -> Option<(&Listing, Vec<&[u8]>)> {
        let (listing, names) = (&*self.node(folder).record.listing, self.changed_names(folder)?);
        // A refresh lists the folder, so that the stamp that it records fits the listing.
        let is_usable = folder.is_trusted
            && !self.lookup.visits_every_folder
            && names.len() < MAX_PATCHED_NAMES.min(listing.entries.len() / ENTRIES_WORTH_A_STAT)
            && listing.has_same_rules(open);
        is_usable.then(|| (listing, names.keys().map(|name| &**name).collect()))
    }

    fn span_of_files(
        &self,
        folder: CachedFolder,
        listing: &Listing,
        at: Range<usize>,
    ) -> Option<Span> {
        let node = self.node(folder);
        let [first, last] = [at.start, at.end - 1].map(|at| listing.name(&listing.entries[at]));
        let id_of = |name, at| match self.entry(folder, name, Some((listing, at)))? {
            Held::File(id) => Some(id as usize),
            _ => None,
        };
        let files = id_of(first, at.start)?..id_of(last, at.end - 1)? + 1;
        let between = (Included(first), Included(last));
        let has_changed = |names: &Names| names.range::<[u8], _>(between).next().is_some();
        // Under the same rules and with no event, the same names lie between the first and the last.
        let is_quiet = folder.is_trusted
            && !node.holds_link
            && files.len() == at.len()
            && node.record.listing.inside.scope.fingerprint() == listing.inside.scope.fingerprint()
            && !self.changed_names(folder).is_some_and(has_changed);
        let folders = self.snapshot.files[files.start].folders_before as usize;
        (is_quiet && self.may_pass_over(node)).then_some(Span { folders: folders..folders, files })
    }

    fn tally_of_file(&self, file: CachedFile) -> Tally {
        self.record(file).tally()
    }

    fn span(&self, folder: CachedFolder, inherited: ScopePrint) -> Option<Span> {
        let node = self.node(folder);
        let span = Span { folders: node.subtree.clone(), files: node.files.clone() };
        let has_same_files = || {
            node.inherited == inherited
                || inherited.lifts_rules() && self.tally_of_span(&span).skipped.ignored == 0
        };
        let is_quiet =
            folder.is_trusted && !self.in_doubt.contains(folder.id as usize) && has_same_files();
        (is_quiet && self.may_pass_over(node)).then_some(span)
    }

    fn tally_of_span(&self, span: &Span) -> Tally {
        self.snapshot.totals.between(&span.folders, &span.files)
    }

    fn is_dense(&self) -> bool {
        self.marked_files.is_none()
    }

    fn split_span(&self, span: &mut Span, count: usize) -> Option<Span> {
        let at = match &self.marked_files {
            Some(marks) => ones_in(marks, span.files.clone()).nth(count),
            None => span.files.clone().nth(count),
        }?;
        // A folder's own counts come before those of all that it holds.
        let folders_before = self.snapshot.files[at].folders_before as usize;
        let start =
            Span { folders: span.folders.start..folders_before, files: span.files.start..at };
        (span.folders.start, span.files.start) = (folders_before, at);
        Some(start)
    }

    fn file_in_span(&self, id: usize) -> (&[u8], &[u8], CachedFile) {
        let (folder, name) = self.snapshot.path_of(id);
        (folder, name, self.cached_file(id as u32, true))
    }

    fn any_folder(
        &self,
        ids: Range<usize>,
        test: &dyn Fn(&[u8], &Listing, &FolderMemos) -> bool,
    ) -> bool {
        let mut records = self.snapshot.nodes[ids].iter().map(|node| &node.record);
        records.any(|record| test(&record.path, &record.listing, &record.memos))
    }
}

impl View {
    pub(super) fn node(&self, folder: CachedFolder) -> &Node {
        &self.snapshot.nodes[folder.id as usize]
    }

    /// A file that is too large for the query has to be named.
    fn may_pass_over(&self, node: &Node) -> bool {
        u64::from(node.largest_file) <= self.lookup.max_bytes && !self.lookup.visits_every_folder
    }

    fn entry(&self, folder: CachedFolder, name: &[u8], listed: Listed) -> Option<Held> {
        let Node { record, first_entry, .. } = self.node(folder);
        let own = listed.filter(|(listing, _)| ptr::eq(*listing, &*record.listing));
        let position = own.map(|(_, position)| position).or_else(|| record.listing.position(name));
        Some(self.snapshot.entries[first_entry + position?])
    }

    fn changed_names(&self, folder: CachedFolder) -> Option<&Names> {
        self.changes.folders.get(&self.node(folder).record.watch?)
    }

    fn has_changed(&self, folder: CachedFolder, name: &[u8]) -> bool {
        self.changed_names(folder).is_some_and(|names| names.contains_key(name))
    }
}

/// The library's own iterator cannot start in the middle.
fn ones_in(bits: &FixedBitSet, mut range: Range<usize>) -> impl Iterator<Item = usize> {
    const WIDTH: usize = usize::BITS as usize;
    std::iter::from_fn(move || {
        while !range.is_empty() {
            match bits.as_slice()[range.start / WIDTH] >> (range.start % WIDTH) {
                0 => range.start += WIDTH - range.start % WIDTH,
                word => return range.nth(word.trailing_zeros() as usize),
            }
        }
        None
    })
}
