//! What the caller named, as one tree below the boundary, so that overlapping targets are walked once.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;

use crate::Result;
use crate::boundary::Site;
use crate::platform::{Kind, link_metadata, real_path};

#[derive(Default)]
pub struct Target {
    /// None for a folder that only lies on the way to a target.
    pub named: Option<Kind>,
    pub children: BTreeMap<Box<[u8]>, Target>,
    /// A folder is named somewhere below.
    pub holds_folder: bool,
}

impl Target {
    /// The tree for `paths`, or for the working directory if there are none.
    pub fn resolve(site: &Site, paths: &[String]) -> Result<Target> {
        let mut top = Target::default();
        if paths.is_empty() {
            top.add(&site.admit(".", &site.root, true)?, Kind::Directory);
        }
        let mut real_folders = HashMap::default();
        for named in paths {
            let (real, kind) = resolve_one(&site.absolute(named)?, &mut real_folders)
                .map_err(|error| site.unresolved(named, &error))?;
            top.add(&site.admit(named, &real, kind == Kind::Directory)?, kind);
        }
        Ok(top)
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

/// Resolving costs a system call for each component, so many targets share the work for their folders.
fn resolve_one(
    path: &Path,
    real_folders: &mut HashMap<PathBuf, PathBuf>,
) -> io::Result<(PathBuf, Kind)> {
    // Elsewhere, file systems ignore case, and the name's own spelling has to be looked up too.
    if cfg!(target_os = "linux")
        && let (Some(folder), Some(name)) = (path.parent(), path.file_name())
        && path.symlink_metadata()?.is_file()
    {
        if !real_folders.contains_key(folder) {
            real_folders.insert(folder.to_owned(), real_path(folder)?);
        }
        return Ok((real_folders[folder].join(name), Kind::File));
    }
    let real = real_path(path)?;
    let kind = Kind::from(link_metadata(&real)?.file_type());
    Ok((real, kind))
}
