//! The questions about a finished walk that each kind of finding asks.

use std::cell::RefCell;
use std::sync::Arc;

use bstr::ByteSlice;

use crate::base::path::{absolute_path, as_folder, folder_of, name_of};
use crate::base::tally::Tally;
use crate::walk::cache::{Cache, CachedFile, CachedFolder, Span};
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

#[derive(Clone, Copy)]
pub(super) enum Cached {
    File(CachedFile),
    Folder(CachedFolder),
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

    /// The record of a regular file or folder that is there for sure, with no link on the way.
    pub(super) fn cached(&self, path: &[u8]) -> Option<Cached> {
        let cache: &dyn Cache = self.walker.cache?;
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
            Some(file) => file.is_trusted.then_some(Cached::File(file)),
            None => {
                cache.subfolder(folder, name, None).filter(|it| it.is_trusted).map(Cached::Folder)
            }
        }
    }

    /// Whether the walk listed this folder, or selected this file. `cached` is its record.
    pub(super) fn covers(&self, path: &[u8], is_folder: bool, cached: Option<Cached>) -> bool {
        let is_in_span = cached.is_some_and(|cached| {
            self.trail.spans.iter().any(|span| match cached {
                Cached::File(file) => span.files.contains(&(file.id as usize)),
                Cached::Folder(folder) => span.folders.contains(&(folder.id as usize)),
            })
        });
        if is_folder {
            return is_in_span || self.trail.scope_in(&as_folder(path.into())).is_some();
        }
        let is_listed = || {
            self.trail.scope_in(folder_of(path)).is_some_and(|scope| {
                let verdict = scope.judge(folder_of(path)).map(|it| it.verdict(path, false));
                matches!(verdict, None | Some(Verdict::Kept | Verdict::Tracked))
            })
        };
        let named = path.split_str("/").try_fold(self.targets, |it, name| it.children.get(name));
        named.is_some_and(|target| target.named.is_some())
            || (is_in_span || is_listed()) && self.passes_filters(path, false)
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

    fn passes_filters(&self, path: &[u8], is_folder: bool) -> bool {
        self.walker.filters.keep(self.walker.site, path, name_of(path), is_folder)
    }
}
