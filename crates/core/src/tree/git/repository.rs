//! A work tree's repository: where it is, what it excludes and what it tracks.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bstr::ByteSlice;

use super::absent::Absent;
use super::config::Config;
use super::tracked::Tracked;
use crate::base::stamp::{Stamp, fingerprint};
use crate::platform::{self, real_path};
use crate::tree::rule_file::read_git_file;

/// The git directory of a work tree whose top is `folder`.
pub fn git_dir_of(folder: &Path) -> io::Result<Option<PathBuf>> {
    let marker = folder.join(".git");
    let git_dir = match marker.metadata() {
        Ok(it) if it.is_dir() => Some(marker),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        _ => read_git_file(&marker)?.strip_prefix(b"gitdir:").and_then(|path| follow(folder, path)),
    };
    Ok(git_dir.filter(|git_dir| git_dir.join("HEAD").symlink_metadata().is_ok()))
}

fn follow(base: &Path, pointer: &[u8]) -> Option<PathBuf> {
    real_path(&base.join(pointer.trim().to_path().ok()?)).ok()
}

pub struct Repository {
    /// What all work trees of the repository share.
    common_dir: PathBuf,
    git_dir: PathBuf,
    config: Config,
    /// `core.excludesFile`, then `info/exclude`, which overrides it. Each has its path.
    pub excludes: Vec<(PathBuf, Vec<u8>)>,
    /// Changes whenever the tracked files may have. None when nothing is tracked.
    index_version: Option<u64>,
    tracked: OnceLock<Option<Arc<Tracked>>>,
}

impl Repository {
    pub fn open(top: &Path) -> io::Result<Option<Repository>> {
        let Some(git_dir) = git_dir_of(top)? else { return Ok(None) };
        let pointer = read_git_file(&git_dir.join("commondir"))?;
        let shared = (!pointer.is_empty()).then(|| follow(&git_dir, &pointer)).flatten();
        let common_dir = shared.unwrap_or_else(|| git_dir.clone());
        let config = Config::load(&git_dir, &common_dir)?;
        let global = config.excludes_file.as_ref().map(|path| top.join(path));
        let paths = global.into_iter().chain([common_dir.join("info/exclude")]);
        let excludes = paths.map(|path| read_git_file(&path).map(|rules| (path, rules)));
        let excludes = excludes.collect::<io::Result<_>>()?;

        let index = git_dir.join("index");
        let index_version = index.is_file().then(|| {
            let stat = File::open(index).and_then(|file| platform::stat(&file));
            // Without a stamp to go by, no two versions are the same.
            let stamp = stat.ok().and_then(|stat| Stamp::settled(&stat)).ok_or_else(Instant::now);
            fingerprint((stamp, config.ignore_case))
        });
        Ok(Some(Repository {
            common_dir,
            git_dir,
            config,
            excludes,
            index_version,
            tracked: OnceLock::new(),
        }))
    }

    pub fn ignores_case(&self) -> bool {
        self.config.ignore_case
    }

    pub fn is_sparse(&self) -> bool {
        self.config.is_sparse
    }

    pub fn is_linked_worktree_of(&self, other: &Repository) -> bool {
        self.git_dir != self.common_dir && self.common_dir == other.common_dir
    }

    /// Covers all that this gives out, but for `excludes`.
    pub fn fingerprint(&self) -> u64 {
        let Config { ignore_case, precompose, is_sparse, .. } = self.config;
        let settings = (ignore_case, precompose, is_sparse);
        fingerprint((&self.git_dir, &self.common_dir, self.index_version, settings))
    }

    /// Whether a file is tracked, or a folder holds a tracked file. None if git's index cannot be read.
    pub fn tracks(&self, path: &[u8], is_folder: bool) -> Option<bool> {
        match self.index_version {
            None => Some(false),
            Some(_) => Some(self.tracked()?.holds(path, is_folder)),
        }
    }

    pub fn maybe_absent(&self) -> &[Absent] {
        self.tracked().map_or(&[], |tracked| &tracked.absent)
    }

    /// Git's index is first read here, since most searches of a folder never need it.
    fn tracked(&self) -> Option<&Tracked> {
        let version = self.index_version?;
        let load = || Tracked::load(&self.git_dir.join("index"), version, &self.config);
        self.tracked.get_or_init(load).as_deref()
    }
}
