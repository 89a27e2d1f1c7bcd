//! The boundary, and the way from the paths that callers write to paths inside it and back.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use super::respell::Respeller;
use super::{Deny, NamedLinks, git};
use crate::base::error::{Error, ErrorCode, Result, is_missing};
use crate::base::path::{as_folder, folder_of, relative_path, show_name};
use crate::base::request::Place;
use crate::platform::{Dir, home_dir, is_on_another_share, masked_files, real_path};

/// The real path of the boundary for a working directory.
pub fn boundary_around(root: &Path) -> Result<PathBuf> {
    Ok(boundary_of(&real_root(root)?)?.to_owned())
}

fn real_root(root: &Path) -> Result<PathBuf> {
    real_path(&root.join(".")).map_err(|error| Error::io("the root folder", &error))
}

fn boundary_of(root: &Path) -> Result<&Path> {
    let holds_home = |tree: &Path| {
        let home = home_dir().and_then(|home| real_path(&home).ok());
        home.is_some_and(|home| home.starts_with(tree))
    };
    for folder in root.ancestors() {
        if git::git_dir_of(folder).map_err(|error| Error::io(".git", &error))?.is_some() {
            return Ok(if folder == root || !holds_home(folder) { folder } else { root });
        }
    }
    Ok(root)
}

/// Where a call runs.
pub struct Site {
    /// The real path of the working directory.
    pub root: PathBuf,
    pub boundary: PathBuf,
    /// The working directory, as a folder path inside the boundary.
    pub working_folder: Vec<u8>,
    pub deny: Deny,
    /// Named paths must lie in the working directory.
    pub is_confined: bool,
    pub named_links: NamedLinks,
    respeller: Respeller,
    masked: OnceLock<Vec<Vec<u8>>>,
}

impl Site {
    pub fn new(place: &Place) -> Result<Site> {
        let root = real_root(&place.root)?;
        let boundary = boundary_of(&root)?.to_owned();
        let working_folder = as_folder(relative_path(&root, &boundary).unwrap_or_default());
        let deny = Deny::new(&place.deny, &root, &boundary);
        Ok(Site {
            root,
            boundary,
            working_folder,
            deny,
            is_confined: place.confine == Some(true),
            named_links: NamedLinks::default(),
            respeller: Respeller::default(),
            masked: OnceLock::new(),
        })
    }

    pub fn open_boundary(&self) -> Result<Dir> {
        Dir::open(&self.boundary).map_err(|error| Error::io("the root folder", &error))
    }

    /// What the caller named, not yet resolved. Refuses a path that it would take the network to resolve.
    pub fn absolute(&self, named: &str) -> Result<PathBuf> {
        let path = self.root.join(named);
        if is_on_another_share(&path, &self.root) { Err(self.outside(named)) } else { Ok(path) }
    }

    /// Has `look` resolve `path`. If that names nothing, a path that looks the same takes its place.
    pub fn find<T>(
        &self,
        path: &mut PathBuf,
        mut look: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<T> {
        look(path).or_else(|error| {
            let stored =
                is_missing(&error).then(|| self.respeller.stored_path(path, &self.boundary));
            *path = stored.flatten().ok_or(error)?;
            look(path)
        })
    }

    /// The path inside the boundary as it was named, if that leads to `real` through a link.
    pub fn through_link(&self, named: &Path, real: &Path) -> Option<Vec<u8>> {
        if named == real {
            return None;
        }
        let mut plain = PathBuf::new();
        for component in named.components() {
            match component {
                Component::ParentDir => _ = plain.pop(),
                other => plain.push(other),
            }
        }
        let path = self.inside(&plain).filter(|_| plain != real)?;
        let mut steps = plain.ancestors().take_while(|step| *step != self.boundary);
        let is_linked = steps.any(Path::is_symlink);
        (is_linked && real_path(&plain).ok() == real_path(real).ok()).then_some(path)
    }

    /// Whether a sandbox has put a device in the place of this file.
    pub fn is_masked(&self, folder: &[u8], name: &[u8]) -> bool {
        let masked = self.masked.get_or_init(|| {
            masked_files(&self.boundary).iter().filter_map(|path| self.inside(path)).collect()
        });
        masked.iter().any(|path| path.strip_suffix(name) == Some(folder))
    }

    /// The path inside the boundary, if the real path `real` lies there.
    pub fn inside(&self, real: &Path) -> Option<Vec<u8>> {
        relative_path(real, &self.boundary)
    }

    /// Likewise, if the caller may name it.
    pub fn reachable(&self, real: &Path) -> Option<Vec<u8>> {
        self.inside(real).filter(|_| !self.is_confined || real.starts_with(&self.root))
    }

    /// The path inside the boundary of what the caller named, or the refusal.
    pub fn admit(&self, named: &str, real: &Path, is_folder: bool) -> Result<Vec<u8>> {
        let path = self.reachable(real).ok_or_else(|| self.outside(named))?;
        self.refuse_denied(named, real, is_folder)?;
        Ok(path)
    }

    pub fn refuse_denied(&self, named: &str, real: &Path, is_folder: bool) -> Result<()> {
        let rule = self.deny.rule_against(real, is_folder);
        match rule.or_else(|| self.deny.rule_against(&self.root.join(named), is_folder)) {
            None => Ok(()),
            rule => Err(Error {
                rule,
                ..Error::about(named, ErrorCode::Denied, "denied by a deny rule")
            }),
        }
    }

    /// Like `admit`, for a path that could not be resolved, so that errors do not tell what exists
    /// outside the boundary or in a denied folder.
    pub fn admit_unresolved(&self, named: &str) -> Result<Vec<u8>> {
        let absolute = self.root.join(named);
        let nearest = absolute.ancestors().find_map(|ancestor| {
            Some(real_path(ancestor).ok()?.join(absolute.strip_prefix(ancestor).ok()?))
        });
        self.admit(named, &nearest.unwrap_or_default(), false)
    }

    /// The error for a named path that could not be resolved.
    pub fn unresolved(&self, named: &str, error: &io::Error) -> Error {
        self.admit_unresolved(named).err().unwrap_or_else(|| Error::io(named, error))
    }

    /// A path as results show it: relative to the working directory, and through the link that was named.
    pub fn show<'a>(&self, path: &'a [u8]) -> Cow<'a, str> {
        match self.named_links.as_named(path) {
            Some(named) => self.relative(&named).into_owned().into(),
            None => self.relative(path),
        }
    }

    fn relative<'a>(&self, path: &'a [u8]) -> Cow<'a, str> {
        let mut shared = &self.working_folder[..];
        let mut way_up = String::new();
        // Comparing with an empty slice is oddly slow in glibc.
        while !shared.is_empty() && !path.starts_with(shared) {
            shared = folder_of(&shared[..shared.len() - 1]);
            way_up.push_str("../");
        }
        let rest = &path[shared.len()..];
        match (way_up.is_empty(), rest.strip_suffix(b"/").unwrap_or(rest)) {
            (true, b"") => ".".into(),
            (true, rest) => show_name(rest),
            (false, b"") => way_up.trim_end_matches('/').to_owned().into(),
            (false, rest) => (way_up + &show_name(rest)).into(),
        }
    }

    fn outside(&self, named: &str) -> Error {
        let problem = match self.is_confined {
            true => "outside the folder that this server searches",
            false => {
                "outside the boundary (the git work tree, or without one the working directory)"
            }
        };
        Error::about(named, ErrorCode::OutsideBoundary, problem)
    }
}
