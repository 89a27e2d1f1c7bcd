//! What the caller named, as one tree below the boundary, so that overlapping targets are walked once.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;

use crate::base::error::Result;
use crate::exec::{Deadline, ordered};
use crate::platform::{Kind, link_metadata, real_path};
use crate::tree::Site;

const TARGETS_PER_TASK: usize = 128;

#[derive(Default)]
pub struct Target {
    /// None for a folder that only lies on the way to a target.
    pub named: Option<Kind>,
    pub children: BTreeMap<Box<[u8]>, Target>,
    /// A folder is named somewhere below.
    pub holds_folder: bool,
}

impl Target {
    /// The tree for `paths`, or for the working directory if there are none. It lacks some once `deadline` is due.
    pub fn resolve(site: &Site, paths: &[String], deadline: &Deadline) -> Result<Target> {
        let mut top = Target::default();
        if paths.is_empty() {
            top.add(&site.admit(".", &site.root, true)?, Kind::Directory);
        }
        let mut outcome = Ok(());
        let resolve_all = |paths: &[String], real_folders: &mut RealFolders| {
            let resolve = |named: &String| {
                let (real, kind) = resolve_one(&site.absolute(named)?, real_folders)
                    .map_err(|error| site.unresolved(named, &error))?;
                Ok((site.admit(named, &real, kind == Kind::Directory)?, kind))
            };
            paths.iter().map(resolve).collect::<Result<Vec<_>>>()
        };
        ordered::map(paths.chunks(TARGETS_PER_TASK), resolve_all, |resolved| {
            outcome = resolved
                .map(|resolved| resolved.iter().for_each(|(path, kind)| top.add(path, *kind)));
            outcome.is_ok() && !deadline.is_due()
        });
        outcome.map(|()| top)
    }

    fn add(&mut self, path: &[u8], kind: Kind) {
        let mut target = self;
        for name in path.split_str("/").filter(|name| !name.is_empty()) {
            target.holds_folder |= kind == Kind::Directory;
            target = target.children.entry(name.into()).or_default();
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
