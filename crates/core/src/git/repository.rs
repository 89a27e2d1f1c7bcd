//! A work tree's repository: where it is, what it excludes and what it tracks.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bstr::ByteSlice;

use super::config::Config;
use super::tracked::Tracked;
use crate::platform::{Dir, Kind, real_path};
use crate::read::MAX_RULE_FILE_BYTES;
use crate::stamp::{Stamp, fingerprint};

/// The git directory of a work tree whose top is `folder`.
pub fn git_dir_of(folder: &Path) -> Option<PathBuf> {
    let mut git_dir = folder.join(".git");
    if !fs::metadata(&git_dir).ok()?.is_dir() {
        git_dir = follow(folder, read_small_file(&git_dir)?.strip_prefix(b"gitdir:")?)?;
    }
    fs::symlink_metadata(git_dir.join("HEAD")).is_ok().then_some(git_dir)
}

/// One of git's own files. Unlike the files that are searched, these may lie anywhere and be links.
pub(super) fn read_small_file(path: &Path) -> Option<Vec<u8>> {
    let metadata = fs::metadata(path).ok()?;
    (metadata.is_file() && metadata.len() <= MAX_RULE_FILE_BYTES).then(|| fs::read(path).ok())?
}

fn follow(base: &Path, pointer: &[u8]) -> Option<PathBuf> {
    real_path(&base.join(pointer.trim().to_path().ok()?)).ok()
}

pub struct Repository {
    /// What all work trees of the repository share.
    common_dir: PathBuf,
    git_dir: PathBuf,
    config: Config,
    /// `core.excludesFile`, then `info/exclude`, which overrides it.
    pub excludes: [Vec<u8>; 2],
    /// Changes whenever the tracked files may have. None when nothing is tracked.
    index_version: Option<u64>,
    tracked: OnceLock<Option<Arc<Tracked>>>,
}

impl Repository {
    pub fn open(top: &Path) -> Option<Repository> {
        let git_dir = git_dir_of(top)?;
        let common_dir = read_small_file(&git_dir.join("commondir"))
            .and_then(|pointer| follow(&git_dir, &pointer))
            .unwrap_or_else(|| git_dir.clone());
        let config = Config::load(&git_dir, &common_dir);
        let global =
            config.excludes_file.as_ref().and_then(|path| read_small_file(&top.join(path)));
        let local = read_small_file(&common_dir.join("info/exclude"));

        let index = Dir::open(&real_path(&git_dir).ok()?).and_then(|dir| dir.stat_entry(b"index"));
        let index_version = index.ok().filter(|stat| stat.kind != Kind::Special).map(|stat| {
            let version = Stamp::settled(&stat).ok_or_else(Instant::now);
            fingerprint((version, config.ignore_case))
        });
        let excludes = [global, local].map(Option::unwrap_or_default);
        Some(Repository {
            common_dir,
            git_dir,
            config,
            excludes,
            index_version,
            tracked: OnceLock::new(),
        })
    }

    pub fn ignores_case(&self) -> bool {
        self.config.ignore_case
    }

    pub fn is_linked_worktree_of(&self, other: &Repository) -> bool {
        self.git_dir != self.common_dir && self.common_dir == other.common_dir
    }

    /// Covers all that this gives out, but for `excludes`.
    pub fn fingerprint(&self) -> u64 {
        let Config { ignore_case, precompose, .. } = self.config;
        fingerprint((&self.git_dir, &self.common_dir, self.index_version, ignore_case, precompose))
    }

    /// Whether a file is tracked, or a folder holds a tracked file. None if git's index cannot be read.
    /// It is first read here, since most searches of a folder never need it.
    pub fn tracks(&self, path: &[u8], is_folder: bool) -> Option<bool> {
        let Some(version) = self.index_version else { return Some(false) };
        let load = || Tracked::load(&self.git_dir.join("index"), version, &self.config);
        Some(self.tracked.get_or_init(load).as_ref()?.holds(path, is_folder))
    }
}
