//! The links that lead to content which the walk did not cover under another name.

use std::path::{Component, Path};

use super::review::{Cached, Review};
use crate::base::path::{absolute_path, folder_of};
use crate::base::unsearched::Unsearched;
use crate::platform::{is_on_another_share, link_metadata, real_path};
use crate::walk::listing::Aside;

/// Each may take several system calls, so a tree with more has them only counted.
const MAX_LINKS: u32 = 1000;

impl Review<'_> {
    /// The walk must have reached its end.
    pub fn links(&self) -> Vec<(Unsearched, Vec<u8>)> {
        if !(1..=MAX_LINKS).contains(&self.tally.skipped.symlinks) {
            return Vec::new();
        }
        let asides = self.asides(|tally| tally.skipped.symlinks);
        let links = asides.iter().flat_map(|asides| &asides[..]).filter(|aside| aside.is_link);
        let mut found = Vec::from_iter(links.filter_map(|link| {
            let (kind, is_folder) = self.uncovered(link)?;
            self.asks_for(&link.path, is_folder).then(|| (kind, link.path.to_vec()))
        }));
        found.sort_unstable();
        found
    }

    /// With whether it leads to a folder.
    fn uncovered(&self, link: &Aside) -> Option<(Unsearched, bool)> {
        let site = self.walker.site;
        let absolute = || absolute_path(&site.boundary, &link.path);
        // A warm search has no time to ask the disk about each link.
        let pointed_at = self.walker.cache.and_then(|_| {
            let read = || follow_text(folder_of(&link.path), &absolute().read_link().ok()?);
            link.pointed_at.get_or_init(read).as_deref()
        });
        if let Some(path) = pointed_at
            && let Some(cached) = self.cached(path)
            && self.covers(path, matches!(cached, Cached::Folder(_)), Some(cached))
        {
            return None;
        }

        let absolute = absolute();
        if cfg!(windows) && is_on_another_share(&absolute.read_link().ok()?, &site.root) {
            return Some((Unsearched::OutsideLink, true));
        }
        let real = real_path(&absolute).ok()?;
        let metadata = link_metadata(&real).ok().filter(|it| it.is_file() || it.is_dir())?;
        let is_folder = metadata.is_dir();
        let kind = match site.reachable(&real) {
            _ if site.deny.rule_against(&real, is_folder).is_some() => return None,
            Some(path) if self.covers(&path, is_folder, self.cached(&path)) => return None,
            Some(_) => Unsearched::Link,
            None => Unsearched::OutsideLink,
        };
        Some((kind, is_folder))
    }
}

/// The path that a link in `folder` spells out, if it goes up first and stays in the boundary.
fn follow_text(mut folder: &[u8], text: &Path) -> Option<Box<[u8]>> {
    let mut names = Vec::new();
    for component in text.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if names.is_empty() => {
                folder = folder_of(folder.strip_suffix(b"/")?)
            }
            Component::Normal(name) => names.push(name.as_encoded_bytes()),
            _ => return None,
        }
    }
    let path = [folder, &names.join(&b'/')].concat();
    Some(path.strip_suffix(b"/").unwrap_or(&path).into())
}
