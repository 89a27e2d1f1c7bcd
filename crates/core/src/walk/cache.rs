//! What a walk may take from an earlier one instead of the disk.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::listing::{Listing, OpenFolder};
use super::scope::{Scope, ScopePrint};
use crate::base::tally::Tally;
use crate::base::unsearched::Unsearched;

/// `id` means something only to the cache. A *trusted* record is current for sure; any other counts only once
/// the disk has confirmed it.
#[derive(Clone, Copy)]
pub struct CachedFolder {
    pub id: u32,
    pub is_trusted: bool,
}

#[derive(Clone, Copy)]
pub struct CachedFile {
    pub id: u32,
    pub is_trusted: bool,
    /// The query has a use for it even as it was recorded.
    pub is_needed: bool,
    /// Why an answer that has nothing from it names it.
    pub unsearched: Option<Unsearched>,
}

/// Folders and files that follow each other in the walk and have not changed, by their ids.
#[derive(Clone)]
pub struct Span {
    pub folders: Range<usize>,
    pub files: Range<usize>,
}

/// Where an entry stands in a listing, which saves a look-up if that is the cache's own.
pub type Listed<'a> = Option<(&'a Listing, usize)>;

/// A cache, as one query sees it. It may say "I don't know" at any point, but never anything false.
pub trait Cache: Sync {
    /// Its top folder, if that is the one at `path`.
    fn root_at(&self, path: &[u8]) -> Option<CachedFolder>;

    fn subfolder(&self, folder: CachedFolder, name: &[u8], listed: Listed) -> Option<CachedFolder>;

    fn file(&self, folder: CachedFolder, name: &[u8], listed: Listed) -> Option<CachedFile>;

    /// A folder's listing, if that is current for sure.
    fn unchanged_listing(&self, folder: CachedFolder, inherited: &Scope) -> Option<&Arc<Listing>>;

    /// A folder's listing, if its stamp and its rules on the disk are still the same.
    fn confirmed_listing(&self, folder: CachedFolder, open: &OpenFolder) -> Option<&Arc<Listing>>;

    /// A folder's last listing and the only names in it that may have changed since, if its rules have not.
    fn changed_listing(
        &self,
        folder: CachedFolder,
        open: &OpenFolder,
    ) -> Option<(&Listing, Vec<&[u8]>)>;

    /// The files at these positions of a folder's present listing, if none of them has changed.
    fn span_of_files(
        &self,
        folder: CachedFolder,
        listing: &Listing,
        at: Range<usize>,
    ) -> Option<Span>;

    /// What a query that finds nothing in this file counts.
    fn tally_of_file(&self, file: CachedFile) -> Tally;

    /// A folder with all below it, if none of that has changed.
    fn span(&self, folder: CachedFolder, inherited: ScopePrint) -> Option<Span>;

    /// What a query that finds nothing in this span counts.
    fn tally_of_span(&self, span: &Span) -> Tally;

    /// Whether the query may need most files, so that the walk looks at each.
    fn is_dense(&self) -> bool;

    /// Takes off the start of `span`, up to the file to look at that follows the first `count` such files.
    /// None if there is no such file.
    fn split_span(&self, span: &mut Span, count: usize) -> Option<Span>;

    /// The folder's path, the name and the record of a file in a span.
    fn file_in_span(&self, id: usize) -> (&[u8], &[u8], CachedFile);

    /// Whether `test` holds for one of these folders, given its path, its listing and its memos.
    fn any_folder(
        &self,
        ids: Range<usize>,
        test: &dyn Fn(&[u8], &Listing, &FolderMemos) -> bool,
    ) -> bool;
}

/// What the last walk worked out about a folder, for the next, which mostly has the same rules.
#[derive(Default)]
pub struct FolderMemos {
    pub(super) holds_denied: Memo,
    pub(super) is_filtered: Memo,
}

/// A question's key, with the answer as its lowest bit.
#[derive(Default)]
pub(super) struct Memo(AtomicU64);

impl Memo {
    pub fn get(&self, key: u64, answer: impl FnOnce() -> bool) -> bool {
        let mut memo = self.0.load(Relaxed);
        if memo >> 1 != key >> 1 {
            memo = key & !1 | u64::from(answer());
            self.0.store(memo, Relaxed);
        }
        memo & 1 == 1
    }
}
