//! The questions about a finished walk that each kind of finding asks.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bstr::ByteSlice;

use crate::base::path::{absolute_path, as_folder, folder_of, name_of};
use crate::base::tally::Tally;
use crate::walk::cache::{Cache, Span};
use crate::walk::listing::Aside;
use crate::walk::scope::Verdict;
use crate::walk::targets::Target;
use crate::walk::trail::Trail;
use crate::walk::walker::Walker;

/// Its methods take a folder's path without the final `/`.
pub struct Review<'a> {
    pub walker: &'a Walker<'a>,
    pub targets: &'a Target,
    pub trail: &'a Trail,
    pub tally: &'a Tally,
}

/// What is known of a real path.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub is_folder: bool,
    /// The walk passed over it in a span.
    pub is_in_span: bool,
}

impl Review<'_> {
    /// The asides of each folder that has some which `count` counts, and perhaps of others.
    pub(super) fn asides(&self, count: fn(&Tally) -> u32) -> Vec<Arc<[Aside]>> {
        let found = RefCell::new(self.trail.asides.clone());
        let mut parts = Vec::from_iter(self.trail.spans.iter().map(|span| span.folders.clone()));
        while let Some((cache, folders)) = self.walker.cache.zip(parts.pop()) {
            let span = Span { folders: folders.clone(), files: 0..0 };
            let middle = folders.start.midpoint(folders.end);
            match count(&cache.tally_of_span(&span)) {
                0 => {}
                _ if folders.len() > 1 => {
                    parts.extend([folders.start..middle, middle..folders.end])
                }
                _ => {
                    _ = cache.any_folder(folders, &|_, listing, _| {
                        found.borrow_mut().extend(listing.asides.clone());
                        true
                    })
                }
            }
        }
        found.into_inner()
    }

    /// None unless the cache vouches that this is a regular file or a folder, with no link on the way. `last_id`
    /// is tried first, and is left as the id that was found.
    pub(super) fn known(&self, path: &[u8], last_id: &AtomicUsize) -> Option<Known> {
        let (cache, guess) = (self.walker.cache?, last_id.load(Relaxed));
        let is_in_span = |id: usize, is_folder: bool| {
            let mut spans = self.trail.spans.iter();
            spans.any(|span| if is_folder { &span.folders } else { &span.files }.contains(&id))
        };
        if is_in_span(guess, false)
            && let (folder, name, _) = cache.file_in_span(guess)
            && path.strip_suffix(name) == Some(folder)
        {
            return Some(Known { is_folder: false, is_in_span: true });
        }
        if is_in_span(guess, true)
            && cache.any_folder(guess..guess + 1, &|it, _, _| it.strip_suffix(b"/") == Some(path))
        {
            return Some(Known { is_folder: true, is_in_span: true });
        }
        let (id, is_folder) = trusted_id(cache, path)?;
        last_id.store(id as usize, Relaxed);
        Some(Known { is_folder, is_in_span: is_in_span(id as usize, is_folder) })
    }

    /// Whether the walk listed this folder, or selected this file.
    pub(super) fn covers(&self, path: &[u8], Known { is_folder, is_in_span }: Known) -> bool {
        if is_folder {
            return is_in_span || self.trail.scope_in(&as_folder(path.into())).is_some();
        }
        let is_listed = || {
            self.trail.scope_in(folder_of(path)).is_some_and(|scope| {
                let verdict = scope.judge(folder_of(path)).map(|it| it.verdict(path, false));
                matches!(verdict, None | Some(Verdict::Kept | Verdict::Tracked))
            })
        };
        let target =
            || path.split_str("/").try_fold(self.targets, |it, name| it.children.get(name));
        (is_in_span || is_listed()) && self.passes_filters(path, false)
            || target().is_some_and(|target| target.named.is_some())
    }

    /// Whether the request asks for this file or for what this folder holds, whatever the ignore rules say.
    pub(super) fn asks_for(&self, path: &[u8], is_folder: bool) -> bool {
        let (mut target, mut depth) = (Some(self.targets), self.targets.named.map(|_| 0));
        for end in path.find_iter("/").chain([path.len()]) {
            target = target.and_then(|target| target.children.get(name_of(&path[..end])));
            let is_reached = || {
                self.walker.reaches(depth)
                    && self.passes_filters(&path[..end], is_folder || end < path.len())
            };
            depth = match target.and_then(|target| target.named) {
                Some(_) => Some(0),
                None => depth.filter(|_| is_reached()).map(|depth| depth + 1),
            };
        }
        depth.is_some()
            && (!is_folder || self.walker.reaches(depth))
            && !self.is_denied(path, is_folder)
    }

    pub(super) fn is_denied(&self, path: &[u8], is_folder: bool) -> bool {
        let site = self.walker.site;
        site.deny.rule_against(&absolute_path(&site.boundary, path), is_folder).is_some()
    }

    pub(super) fn passes_filters(&self, path: &[u8], is_folder: bool) -> bool {
        let Walker { filters, site, .. } = self.walker;
        !filters.can_drop_files() || filters.keep(site, path, name_of(path), is_folder)
    }
}

/// With whether it is a folder's.
fn trusted_id(cache: &dyn Cache, path: &[u8]) -> Option<(u32, bool)> {
    let (mut folder, mut start) = (cache.root_at(b""), 0);
    for slash in path.find_iter("/") {
        folder = match folder {
            Some(folder) => Some(cache.subfolder(folder, &path[start..slash], None)?),
            None => cache.root_at(&path[..=slash]),
        };
        start = slash + 1;
    }
    let (folder, name) = (folder?, &path[start..]);
    match cache.file(folder, name, None) {
        Some(file) => file.is_trusted.then_some((file.id, false)),
        None => {
            cache.subfolder(folder, name, None).filter(|it| it.is_trusted).map(|it| (it.id, true))
        }
    }
}
