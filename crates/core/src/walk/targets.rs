//! What the caller named, as one tree below the boundary, so that overlapping targets are walked once.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;

use crate::base::error::Result;
use crate::base::path::as_folder;
use crate::exec::{Deadline, ordered};
use crate::platform::{Kind, link_metadata, real_path};
use crate::tree::{NamedLinks, Site};

const TARGETS_PER_TASK: usize = 128;

#[derive(Default)]
pub struct Target {
    /// None for a folder that only lies on the way to a target.
    pub named: Option<Kind>,
    pub children: BTreeMap<Box<[u8]>, Target>,
    /// A folder is named somewhere below.
    pub holds_folder: bool,
    /// The path through a link by which it was named, unless it was named by its own too.
    link: Option<Vec<u8>>,
}

impl Target {
    /// The tree for `paths`, or for the working directory if there are none. It lacks some once `deadline` is due.
    pub fn resolve(site: &Site, paths: &[String], deadline: &Deadline) -> Result<Target> {
        let mut top = Target::default();
        if paths.is_empty() {
            top.add(&site.admit(".", &site.root, true)?, Kind::Directory, None);
        }
        let mut outcome = Ok(());
        let resolve_all = |paths: &[String], real_folders: &mut RealFolders| {
            let resolve = |named: &String| {
                let mut absolute = site.absolute(named)?;
                let (real, kind) = site
                    .find(&mut absolute, |path| resolve_one(path, real_folders))
                    .map_err(|error| site.unresolved(named, &error))?;
                let path = site.admit(named, &real, kind == Kind::Directory)?;
                Ok((path, kind, site.through_link(&absolute, &real)))
            };
            paths.iter().map(resolve).collect::<Result<Vec<_>>>()
        };
        ordered::map(paths.chunks(TARGETS_PER_TASK), resolve_all, |resolved| {
            outcome = resolved.map(|resolved| {
                resolved.into_iter().for_each(|(path, kind, link)| top.add(&path, kind, link))
            });
            outcome.is_ok() && !deadline.is_due()
        });
        outcome.map(|()| top)
    }

    /// What lies inside another target keeps that target's name.
    pub fn named_links(&self) -> NamedLinks {
        let mut links = NamedLinks::default();
        self.descend(&mut Vec::new(), &mut |path, target| {
            if let Some(link) = target.link.clone() {
                let is_folder = target.named == Some(Kind::Directory);
                let spell = |path| if is_folder { as_folder(path) } else { path };
                links.0.insert(spell(path.to_vec()), spell(link));
            }
            target.named.is_none()
        });
        links
    }

    pub(super) fn named_folders(&self) -> Vec<Vec<u8>> {
        let mut folders = Vec::new();
        self.descend(&mut Vec::new(), &mut |path, target| {
            folders.extend((target.named == Some(Kind::Directory)).then(|| as_folder(path.into())));
            target.holds_folder
        });
        folders
    }

    /// Goes on below each target for which `visit` returns true.
    fn descend(&self, path: &mut Vec<u8>, visit: &mut impl FnMut(&[u8], &Target) -> bool) {
        let length = path.len();
        for (name, child) in visit(path, self).then_some(&self.children).into_iter().flatten() {
            path.extend((length > 0).then_some(b'/'));
            path.extend(name);
            child.descend(path, visit);
            path.truncate(length);
        }
    }

    fn add(&mut self, path: &[u8], kind: Kind, link: Option<Vec<u8>>) {
        let mut target = self;
        for name in path.split_str("/").filter(|name| !name.is_empty()) {
            target.holds_folder |= kind == Kind::Directory;
            target = target.children.entry(name.into()).or_default();
        }
        if target.named.is_none() || link.is_none() {
            target.link = link;
        }
        target.named = Some(kind);
    }
}

/// By the bytes of their paths, which hash much quicker than their components.
type RealFolders = HashMap<OsString, PathBuf>;

/// Resolving costs a system call for each component, so many targets share the work for their folders.
fn resolve_one(path: &Path, real_folders: &mut RealFolders) -> io::Result<(PathBuf, Kind)> {
    // Elsewhere, file systems ignore case, and the name's own spelling has to be looked up too.
    if cfg!(target_os = "linux")
        && let (Some(folder), Some(name)) = (path.parent(), path.file_name())
        && path.symlink_metadata()?.is_file()
    {
        return Ok((real_folder(folder, real_folders)?.join(name), Kind::File));
    }
    let real = real_path(path)?;
    let kind = Kind::from(link_metadata(&real)?.file_type());
    Ok((real, kind))
}

/// `path` ends in neither `/` nor `.`, with which even a link would pass for a folder.
fn real_folder<'a>(path: &Path, known: &'a mut RealFolders) -> io::Result<&'a Path> {
    if !known.contains_key(path.as_os_str()) {
        let real = match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) if path.symlink_metadata()?.is_dir() => {
                real_folder(parent, known)?.join(name)
            }
            _ => real_path(path)?,
        };
        known.insert(path.into(), real);
    }
    Ok(&known[path.as_os_str()])
}
