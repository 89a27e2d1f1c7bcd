//! The few git settings that change the file set.

use std::path::{Path, PathBuf};
use std::{env, io};

use bstr::{BString, ByteSlice};
use gix_config::file::{Metadata, includes, init};
use gix_config::path::interpolate;
use gix_config::{File, Source};

use crate::tree::rule_file::read_git_file;

pub struct Config {
    pub excludes_file: Option<PathBuf>,
    pub ignore_case: bool,
    /// The index holds composed names although the file system may list decomposed ones.
    pub precompose: bool,
    /// The checkout may leave out tracked files.
    pub is_sparse: bool,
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

        let mut strongest_first = load_files(git_dir, common_dir, options, &[])?;
        let remote_urls = urls_asked_about(&strongest_first);
        if !remote_urls.is_empty() {
            strongest_first = load_files(git_dir, common_dir, options, &remote_urls)?;
        }
        let files = || strongest_first.iter();
        let flag = |key| files().find_map(|file| is_on(file, key)).unwrap_or(false);
        let format = files().find_map(|file| file.string("extensions.objectFormat"));
        Ok(Config {
            excludes_file: match files().find_map(|file| file.path("core.excludesFile")) {
                Some(path) => path.interpolate(expand).ok(),
                None => default_excludes_file(home.as_deref()),
            },
            ignore_case: flag("core.ignoreCase"),
            precompose: crate::platform::is_macos() && flag("core.precomposeUnicode"),
            is_sparse: flag("core.sparseCheckout"),
            hash: format
                .and_then(|name| name.to_str().ok()?.parse().ok())
                .unwrap_or(gix_hash::Kind::Sha1),
        })
    }
}

/// The strongest comes first. The library holds a `hasconfig` condition against its own file's remotes alone,
/// so each file is given `remote_urls` too.
fn load_files(
    git_dir: &Path,
    common_dir: &Path,
    options: init::Options,
    remote_urls: &[BString],
) -> io::Result<Vec<File>> {
    let parse = |text: &mut Vec<u8>, origin: Metadata| {
        let alone = init::Options { includes: includes::Options::no_follow(), ..options };
        let mut file = File::from_bytes_owned(text, origin, alone).ok()?;
        for url in remote_urls {
            file.new_section("remote", "any").ok()?.push("url", url.as_bstr()).ok()?;
        }
        file.resolve_includes(options).ok().map(|()| file)
    };
    let load = |source: Source, path: Option<PathBuf>| {
        let Some(path) = path else { return io::Result::Ok(None) };
        Ok(parse(&mut read_git_file(&path)?, Metadata::from(source).at(path)))
    };
    let of_user =
        |source: Source| load(source, source.storage_location(&mut |name| env::var_os(name)));
    let local = load(Source::Local, Some(common_dir.join("config")))?;
    let per_worktree = local.as_ref().and_then(|file| is_on(file, "extensions.worktreeConfig"));
    let worktree = per_worktree.filter(|&on| on).map(|_| git_dir.join("config.worktree"));
    let files = [
        File::from_env(options).ok().flatten(),
        load(Source::Worktree, worktree)?,
        local,
        of_user(Source::User)?,
        of_user(Source::Git)?,
        load(Source::System, system_config())?,
    ];
    Ok(files.into_iter().flatten().collect())
}

/// The URL of each remote, if any file has a `hasconfig` condition.
fn urls_asked_about(files: &[File]) -> Vec<BString> {
    let sections = |name| files.iter().filter_map(move |it| it.sections_by_name(name)).flatten();
    let is_asked = sections("includeIf").any(|section| {
        section.header().subsection_name().is_some_and(|it| it.starts_with(b"hasconfig:"))
    });
    sections("remote").filter(|_| is_asked).flat_map(|remote| remote.values("url")).collect()
}

fn is_on(file: &File, key: &str) -> Option<bool> {
    file.boolean(key).ok().flatten()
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
