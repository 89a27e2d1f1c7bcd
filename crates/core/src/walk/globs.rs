//! Which paths the caller's globs select. As in ripgrep, the last glob that matches decides.
//!
//! A glob with a slash may start at the working directory, at a folder that was named, or at the top of the file
//! system. Names that look the same are the same to it.

use std::path::Path;

use bstr::ByteSlice;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::targets::Target;
use crate::base::error::{Error, Result};
use crate::base::lookalike::plain_spelling;
use crate::base::path::{as_folder, show_name};
use crate::base::stamp::fingerprint;
use crate::platform::real_path;
use crate::tree::Site;

pub struct Globs {
    /// The last comes first.
    sets: Vec<Set>,
    /// The named folders, sorted, where a glob may start at one. The working directory is not among them.
    bases: Vec<Vec<u8>>,
    has_selection: bool,
    /// Equal for globs that drop the same folders. None if they drop none.
    pub folder_print: Option<u64>,
}

/// Globs that follow each other and have the same sign.
struct Set {
    selects: bool,
    /// They are relative to the boundary, and to nothing else.
    is_absolute: bool,
    globs: Gitignore,
    /// Folders, one of which holds each file that they match. None if it could lie anywhere.
    starts: Option<Vec<String>>,
}

impl Globs {
    pub fn new(typed: &[String], site: &Site, targets: &Target) -> Result<Globs> {
        let typed = Vec::from_iter(typed.iter().filter(|glob| !glob.trim().is_empty()));
        let (mut sets, mut resolved) = (Vec::new(), Vec::new());
        for run in typed.chunk_by(|a, b| a.starts_with('!') == b.starts_with('!')).rev() {
            let selects = !run[0].starts_with('!');
            let relative = Vec::from_iter(run.iter().map(|glob| &glob[usize::from(!selects)..]));
            let absolute = Vec::from_iter(relative.iter().filter_map(|it| from_boundary(it, site)));
            sets.push(Set::new(selects, false, &relative)?);
            if !absolute.is_empty() {
                sets.push(Set::new(selects, true, &absolute)?);
            }
            resolved.extend(absolute);
        }
        let is_anchored = |glob: &&String| {
            let glob = glob.strip_prefix('!').unwrap_or(glob).trim_end_matches('/');
            glob.contains('/') && !glob.starts_with("**/")
        };
        let mut bases =
            if typed.iter().any(is_anchored) { targets.named_folders() } else { Vec::new() };
        bases.retain(|base| *base != site.working_folder);
        bases.sort_unstable();

        let has_selection = sets.iter().any(|set| set.selects);
        let drops_folders = sets.iter().any(|set| !set.selects)
            || has_selection && sets.iter().all(|set| set.starts.is_some());
        let folder_print = drops_folders.then(|| {
            fingerprint((typed, resolved, &bases, &site.working_folder, &site.named_links))
        });
        Ok(Globs { sets, bases, has_selection, folder_print })
    }

    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    pub fn keep(&self, site: &Site, path: &[u8], is_folder: bool) -> bool {
        if self.is_empty() {
            return true;
        }
        let (shown, path) = (site.show(path), path.strip_suffix(b"/").unwrap_or(path));
        let shown = plain_spelling(&shown);
        let by_any_name = |set: &Set, test: fn(&Set, &str, bool) -> bool| {
            let inside =
                |start: usize| test(set, &plain_spelling(&show_name(&path[start..])), is_folder);
            match set.is_absolute {
                true => inside(0),
                false => {
                    test(set, &shown, is_folder)
                        || !self.bases.is_empty() && self.bases_of(path).any(inside)
                }
            }
        };
        match self.sets.iter().find(|set| by_any_name(set, Set::matches)) {
            Some(decisive) if !is_folder || !decisive.selects => decisive.selects,
            _ if !is_folder || !self.has_selection => !self.has_selection,
            _ => self.sets.iter().any(|set| {
                set.selects && by_any_name(set, |set, name, _| set.may_match_below(name))
            }),
        }
    }

    /// The length of the path of each named folder that holds `path`.
    fn bases_of(&self, path: &[u8]) -> impl Iterator<Item = usize> {
        let ends = path.find_iter("/").map(|slash| slash + 1).chain([0]);
        ends.filter(|&end| self.bases.binary_search_by(|it| it[..].cmp(&path[..end])).is_ok())
    }
}

impl Set {
    fn new(selects: bool, is_absolute: bool, globs: &[impl AsRef<str>]) -> Result<Set> {
        let invalid = |error: ignore::Error| Error::usage(error.to_string());
        let (mut builder, mut starts) = (GitignoreBuilder::new("."), Vec::new());
        builder.allow_unclosed_class(false);
        for glob in globs {
            let glob = plain_spelling(glob.as_ref());
            // People write `./src/**` for what rules spell `/src/**`, and `#*` is no comment here.
            let glob = glob.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(&glob);
            let escape = if glob.starts_with(['#', '!']) { "\\" } else { "" };
            builder.add_line(None, &format!("{escape}{glob}")).map_err(invalid)?;
            starts.push(literal_folder(glob));
        }
        let (globs, starts) = (builder.build().map_err(invalid)?, starts.into_iter().collect());
        Ok(Set { selects, is_absolute, globs, starts })
    }

    fn matches(&self, name: &str, is_folder: bool) -> bool {
        !self.globs.matched(name, is_folder).is_none()
    }

    fn may_match_below(&self, folder: &str) -> bool {
        let is_related = |start: &String| {
            Path::new(start).starts_with(folder) || Path::new(folder).starts_with(start)
        };
        let is_above = folder == "." || folder.starts_with("..");
        is_above || self.starts.as_ref().is_none_or(|starts| starts.iter().any(is_related))
    }
}

/// A glob that starts with the absolute path of a folder in the boundary, or with `../`, as one that starts at the
/// boundary.
fn from_boundary(glob: &str, site: &Site) -> Option<String> {
    if !Path::new(glob).is_absolute() && !glob.starts_with("../") {
        return None;
    }
    let (folder, rest) =
        glob.trim_end_matches('/').rmatch_indices('/').find_map(|(slash, _)| {
            let real = site.find(&mut site.absolute(&glob[..=slash]).ok()?, real_path).ok()?;
            Some((as_folder(site.inside(&real)?), &glob[slash + 1..]))
        })?;
    let mut anchored = String::from("/");
    for character in show_name(&folder).chars() {
        anchored.extend("*?[]{}\\".contains(character).then_some('\\'));
        anchored.push(character);
    }
    Some(anchored + rest)
}

/// The folder that a glob such as `src/lib/*.ts` spells out at its start.
fn literal_folder(glob: &str) -> Option<String> {
    let glob = glob.trim_end().trim_end_matches('/');
    let literal = &glob[..glob.find(['*', '?', '[', '{', '\\']).unwrap_or(glob.len())];
    let folder = literal[..literal.rfind('/')?].trim_start_matches('/');
    (!folder.is_empty()).then(|| folder.to_owned())
}
