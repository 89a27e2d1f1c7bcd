//! The few git settings that change the file set.

use std::path::{Path, PathBuf};
use std::{env, io};

use bstr::ByteSlice;
use gix_config::file::{Metadata, includes, init};
use gix_config::path::interpolate;
use gix_config::{File, Source};

use crate::tree::rule_file::read_git_file;

pub struct Config {
    pub excludes_file: Option<PathBuf>,
    pub ignore_case: bool,
    /// The index holds composed names although the file system may list decomposed ones.
    pub precompose: bool,
    pub hash: gix_hash::Kind,
}

impl Config {
    /// A file that cannot be parsed sets nothing.
    pub fn load(git_dir: &Path, common_dir: &Path) -> io::Result<Config> {
        let home = env::var_os("HOME").map(PathBuf::from).or_else(env::home_dir);
        let expand = interpolate::Context { home_dir: home.as_deref(), ..Default::default() };
        let head = read_git_file(&git_dir.join("HEAD"))?;
        let branch = head.strip_prefix(b"ref:").map(|name| name.trim().as_bstr());
        let conditions = includes::conditional::Context {
            git_dir: Some(git_dir),
            branch_name: branch.and_then(|name| name.try_into().ok()),
        };
        let includes = includes::Options::follow(expand, conditions);
        let options = init::Options { includes, lossy: true, ..Default::default() };

        let load = |source: Source, path: Option<PathBuf>| {
            let Some(path) = path else { return io::Result::Ok(None) };
            let mut text = read_git_file(&path)?;
            Ok(File::from_bytes_owned(&mut text, Metadata::from(source).at(path), options).ok())
        };
        let of_user =
            |source: Source| load(source, source.storage_location(&mut |name| env::var_os(name)));
        let local = load(Source::Local, Some(common_dir.join("config")))?;
        let is_on = |file: &File, key: &str| file.boolean(key).ok().flatten();
        let per_worktree = local.as_ref().and_then(|file| is_on(file, "extensions.worktreeConfig"));
        let worktree = per_worktree.filter(|&on| on).map(|_| git_dir.join("config.worktree"));

        let strongest_first = [
            File::from_env(options).ok().flatten(),
            load(Source::Worktree, worktree)?,
            local,
            of_user(Source::User)?,
            of_user(Source::Git)?,
            load(Source::System, system_config())?,
        ];
        let files = || strongest_first.iter().flatten();
        let flag = |key| files().find_map(|file| is_on(file, key)).unwrap_or(false);
        let format = files().find_map(|file| file.string("extensions.objectFormat"));
        Ok(Config {
            excludes_file: match files().find_map(|file| file.path("core.excludesFile")) {
                Some(path) => path.interpolate(expand).ok(),
                None => default_excludes_file(home.as_deref()),
            },
            ignore_case: flag("core.ignoreCase"),
            precompose: crate::platform::is_macos() && flag("core.precomposeUnicode"),
            hash: format
                .and_then(|name| name.to_str().ok()?.parse().ok())
                .unwrap_or(gix_hash::Kind::Sha1),
        })
    }
}

/// The library would run git to find this file.
fn system_config() -> Option<PathBuf> {
    let switch = env::var_os("GIT_CONFIG_NOSYSTEM").map(gix_config::Boolean::try_from);
    if switch.is_some_and(|switch| switch.is_ok_and(bool::from)) {
        return None;
    }
    env::var_os("GIT_CONFIG_SYSTEM").map(PathBuf::from).or_else(|| match cfg!(windows) {
        true => Some(Path::new(&env::var_os("ProgramFiles")?).join("Git/etc/gitconfig")),
        false => Some("/etc/gitconfig".into()),
    })
}

fn default_excludes_file(home: Option<&Path>) -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
    Some(chosen.map(PathBuf::from).or_else(|| Some(home?.join(".config")))?.join("git/ignore"))
}
