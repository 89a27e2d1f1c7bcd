//! The links that lead to content which the walk did not cover under another name.

use std::borrow::Cow;
use std::path::{Component, Path};

use super::review::{Known, Review};
use crate::base::path::{absolute_path, as_folder, folder_of};
use crate::base::unsearched::Unsearched;
use crate::platform::{is_on_another_share, link_metadata, real_path};
use crate::walk::listing::Aside;

/// Each may take several system calls, so a tree with more has them only counted.
const MAX_LINKS: u32 = 1000;

/// The real path that a link leads to, unless that is outside the boundary.
type Destination<'a> = (Option<Cow<'a, [u8]>>, Known);

impl Review<'_> {
    /// The walk must have reached its end.
    pub fn links(&self) -> Vec<(Unsearched, Vec<u8>)> {
        if !(1..=MAX_LINKS).contains(&self.tally.skipped.symlinks) {
            return Vec::new();
        }
        let asides = self.asides(|tally| tally.skipped.symlinks);
        let links = asides.iter().flat_map(|asides| &asides[..]).filter(|aside| aside.is_link);
        let mut found =
            Vec::from_iter(links.filter_map(|link| Some((self.judge(link)?, link.path.to_vec()))));
        found.sort_unstable();
        found
    }

    /// None for a link that needs no mention.
    fn judge(&self, link: &Aside) -> Option<Unsearched> {
        let site = self.walker.site;
        let (target, known) = self.by_cache(link).or_else(|| self.by_disk(link))?;
        if !self.passes_filters(&link.path, known.is_folder)
            || target
                .as_ref()
                .is_some_and(|it| self.covers(it, known) || self.is_denied(it, known.is_folder))
            || !self.asks_for(&link.path, known.is_folder)
        {
            return None;
        }
        let can_be_named = target.is_some_and(|it| {
            !site.is_confined || as_folder(it.into()).starts_with(&site.working_folder)
        });
        Some(if can_be_named { Unsearched::Link } else { Unsearched::OutsideLink })
    }

    /// A warm search has no time to ask the disk about each link.
    fn by_cache<'a>(&self, link: &'a Aside) -> Option<Destination<'a>> {
        self.walker.cache?;
        let read = || {
            let text = absolute_path(&self.walker.site.boundary, &link.path).read_link().ok()?;
            follow_text(folder_of(&link.path), &text)
        };
        let path = link.pointed_at.get_or_init(read).as_deref()?;
        Some((Some(path.into()), self.known(path, &link.last_id)?))
    }

    /// None for a link that leads to no content, or to content outside that is denied.
    fn by_disk(&self, link: &Aside) -> Option<Destination<'static>> {
        let site = self.walker.site;
        let absolute = absolute_path(&site.boundary, &link.path);
        if cfg!(windows) && is_on_another_share(&absolute.read_link().ok()?, &site.root) {
            return Some((None, Known { is_folder: true, is_in_span: false }));
        }
        let real = real_path(&absolute).ok()?;
        let is_folder =
            link_metadata(&real).ok().filter(|it| it.is_file() || it.is_dir())?.is_dir();
        let path = site.inside(&real);
        let known = path.as_ref().and_then(|path| self.known(path, &link.last_id));
        let is_denied = path.is_none() && site.deny.rule_against(&real, is_folder).is_some();
        (!is_denied)
            .then(|| (path.map(Cow::from), known.unwrap_or(Known { is_folder, is_in_span: false })))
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
