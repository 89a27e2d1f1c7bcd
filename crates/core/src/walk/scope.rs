//! The ignore rules in force in a folder.

use std::io;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob};

use crate::base::path::absolute_path;
use crate::base::stamp::fingerprint;
use crate::platform::Dir;
use crate::tree::git::{FolderRules, Matched, Repository, Rules};
use crate::tree::rule_file;

const TOOL_CACHES: [&[u8]; 10] = [
    b"node_modules",
    b"__pycache__",
    b".venv",
    b".tox",
    b".mypy_cache",
    b".pytest_cache",
    b".ruff_cache",
    b".gradle",
    b".turbo",
    b".next",
];

pub fn is_left_out_by_default(folder_name: &[u8]) -> bool {
    TOOL_CACHES.contains(&folder_name)
}

/// Which of the entries that say something about a folder it may hold.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Markers {
    pub git: bool,
    pub gitmodules: bool,
    gitignore: bool,
    ignore: bool,
    rgignore: bool,
}

impl Markers {
    /// For a folder that was not listed.
    pub const ANY: Markers =
        Markers { git: true, gitmodules: false, gitignore: true, ignore: true, rgignore: true };

    pub fn note(&mut self, name: &[u8]) {
        match name {
            b".git" => self.git = true,
            b".gitmodules" => self.gitmodules = true,
            b".gitignore" => self.gitignore = true,
            b".ignore" => self.ignore = true,
            b".rgignore" => self.rgignore = true,
            _ => {}
        }
    }
}

/// One rule file, compiled when first used.
struct Layer<Compiled> {
    /// The length of the path of the folder that its rules are relative to.
    base: usize,
    file: PathBuf,
    source: Vec<u8>,
    compiled: OnceLock<Compiled>,
    outer: Layers<Compiled>,
}

type Layers<Compiled> = Option<Arc<Layer<Compiled>>>;

fn innermost_first<Compiled>(layers: &Layers<Compiled>) -> impl Iterator<Item = &Layer<Compiled>> {
    successors(layers.as_deref(), |layer| layer.outer.as_deref())
}

#[derive(Clone, Default)]
struct RuleFiles {
    git: Layers<Rules>,
    /// `.ignore` and `.rgignore`, in ripgrep's dialect. They apply to tracked files too.
    narrowing: Layers<Gitignore>,
    /// With the length of the path of its top folder.
    repository: Option<(usize, Arc<Repository>)>,
    fingerprint: u64,
}

impl RuleFiles {
    fn add<Compiled>(
        layers: &mut Layers<Compiled>,
        print: &mut u64,
        base: usize,
        (file, source): (PathBuf, Vec<u8>),
    ) {
        if !source.is_empty() {
            *print = fingerprint((*print, base, &source, std::any::type_name::<Compiled>()));
            let outer = layers.take();
            *layers =
                Some(Arc::new(Layer { base, file, source, compiled: OnceLock::new(), outer }));
        }
    }
}

#[derive(Clone)]
pub struct Scope {
    /// None when every rule is lifted.
    files: Option<Arc<RuleFiles>>,
    /// The folder is ignored, and entered only for the tracked files in it.
    tracked_only: bool,
}

/// Equal for scopes that judge every entry alike.
#[derive(Clone, Copy, PartialEq)]
pub struct ScopePrint(Option<u64>, bool);

impl ScopePrint {
    pub fn lifts_rules(self) -> bool {
        self.0.is_none()
    }
}

/// The scope inside a folder.
#[derive(Clone)]
pub struct Entered {
    pub scope: Scope,
    /// It rests on files that can change without an event in the folder.
    pub is_volatile: bool,
    /// The folder is another checkout of the repository around it.
    pub is_linked_worktree: bool,
}

impl Scope {
    /// The scope around the boundary.
    pub fn outermost(obey_rules: bool) -> Scope {
        Scope { files: obey_rules.then(Arc::default), tracked_only: false }
    }

    pub fn with_tracked_only(&self, tracked_only: bool) -> Scope {
        Scope { files: self.files.clone(), tracked_only }
    }

    pub fn fingerprint(&self) -> ScopePrint {
        self.fingerprint_with(self.tracked_only)
    }

    pub fn fingerprint_with(&self, tracked_only: bool) -> ScopePrint {
        ScopePrint(self.files.as_ref().map(|files| files.fingerprint), tracked_only)
    }

    /// The repository whose top is `folder`, whose scope this is. With every rule lifted, it has yet to be opened.
    pub fn repository_at(&self, folder: &[u8], boundary: &Path) -> Option<Arc<Repository>> {
        match &self.files {
            None => Repository::open(&absolute_path(boundary, folder)).ok()?.map(Arc::new),
            Some(files) => {
                let (top, repository) = files.repository.as_ref()?;
                (*top == folder.len()).then(|| repository.clone())
            }
        }
    }

    pub fn enter(
        &self,
        dir: &Dir,
        folder: &[u8],
        markers: Markers,
        boundary: &Path,
    ) -> io::Result<Entered> {
        let mut entered =
            Entered { scope: self.clone(), is_volatile: markers.git, is_linked_worktree: false };
        let Some(files) = &mut entered.scope.files else { return Ok(entered) };
        let base = folder.len();

        let repository = markers.git.then(|| Repository::open(&absolute_path(boundary, folder)));
        if let Some(mut repository) = repository.transpose()?.flatten() {
            let files = Arc::make_mut(files);
            let outer = files.repository.take();
            entered.is_linked_worktree =
                outer.is_some_and(|(_, outer)| repository.is_linked_worktree_of(&outer));
            entered.scope.tracked_only = false;
            files.git = None;
            files.fingerprint = fingerprint((files.fingerprint, base, repository.fingerprint()));
            for source in std::mem::take(&mut repository.excludes) {
                RuleFiles::add(&mut files.git, &mut files.fingerprint, base, source);
            }
            files.repository = Some((base, Arc::new(repository)));
        }

        // Like git, it does not follow a link to a rule file.
        let mut read = |is_there: bool, name: &[u8]| {
            let file = if is_there { rule_file(dir.open_file(name))? } else { None };
            entered.is_volatile |= file.as_ref().is_some_and(|(_, stat)| stat.links > 1);
            let path = || absolute_path(boundary, &[folder, name].concat());
            io::Result::Ok(file.map(|(source, _)| (path(), source)))
        };
        if let Some(source) = read(markers.gitignore, b".gitignore")? {
            let files = Arc::make_mut(files);
            RuleFiles::add(&mut files.git, &mut files.fingerprint, base, source);
        }
        let narrowing = [read(markers.ignore, b".ignore")?, read(markers.rgignore, b".rgignore")?];
        for source in narrowing.into_iter().flatten() {
            let files = Arc::make_mut(files);
            RuleFiles::add(&mut files.narrowing, &mut files.fingerprint, base, source);
        }
        Ok(entered)
    }

    /// Judges the entries of `folder`, whose scope this is. None when every rule is lifted.
    pub fn judge(&self, folder: &[u8]) -> Option<Judge<'_>> {
        let files = self.files.as_deref()?;
        let ignore_case = files.repository.as_ref().is_some_and(|(_, it)| it.ignores_case());
        let git = innermost_first(&files.git).map(|layer| {
            let rules = layer.compiled.get_or_init(|| Rules::parse(&layer.source, ignore_case));
            (layer, rules.within(&folder[layer.base..]))
        });
        Some(Judge {
            git: git.collect(),
            files,
            tracked_only: self.tracked_only,
            name_start: folder.len(),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Kept,
    /// Ignored by git's rules, but tracked.
    Tracked,
    Ignored,
    /// Ignored by git's rules, and git's index cannot be read.
    MaybeTracked,
}

pub struct Judge<'a> {
    git: Vec<(&'a Layer<Rules>, FolderRules<'a>)>,
    files: &'a RuleFiles,
    tracked_only: bool,
    name_start: usize,
}

impl Judge<'_> {
    pub fn verdict(&self, path: &[u8], is_folder: bool) -> Verdict {
        let narrowing = self.narrowing_rule(path, is_folder);
        if narrowing.is_some_and(|(_, rule)| !rule.is_whitelist()) {
            return Verdict::Ignored;
        }
        // A default gives way to any rule that speaks for the folder, or for something in it.
        let name = &path[self.name_start..];
        let is_out_by_default = || {
            is_folder
                && is_left_out_by_default(name)
                && narrowing.is_none()
                && !self.git.iter().any(|(layer, _)| {
                    layer.compiled.get().is_some_and(|rules| rules.has_exception_naming(name))
                })
        };
        let by_rules = || self.git_rule(path, is_folder).map(|(_, rule)| rule.excludes);
        if !self.tracked_only && !by_rules().unwrap_or_else(is_out_by_default) {
            return Verdict::Kept;
        }
        self.by_index(path, is_folder)
    }

    /// The verdict on an entry that counts only if it is tracked.
    pub fn by_index(&self, path: &[u8], is_folder: bool) -> Verdict {
        match self.files.repository.as_ref().map(|(top, it)| it.tracks(&path[*top..], is_folder)) {
            Some(Some(true)) => Verdict::Tracked,
            Some(None) => Verdict::MaybeTracked,
            Some(Some(false)) | None => Verdict::Ignored,
        }
    }

    /// Why an entry is ignored.
    pub fn explain(&self, path: &[u8], is_folder: bool) -> String {
        match (self.narrowing_rule(path, is_folder), self.git_rule(path, is_folder)) {
            (Some((file, rule)), _) if !rule.is_whitelist() => {
                format!("`{}` in {}", rule.original(), file.display())
            }
            (_, Some((layer, Matched { line, excludes: true }))) => {
                let rule = layer.source.lines().nth(line).unwrap_or_default().as_bstr();
                format!("`{rule}` at {}:{}", layer.file.display(), line + 1)
            }
            _ if self.tracked_only => "untracked, in an ignored folder".into(),
            _ => "untracked, and named as a tool's cache".into(),
        }
    }

    fn git_rule(&self, path: &[u8], is_folder: bool) -> Option<(&Layer<Rules>, Matched)> {
        self.git.iter().find_map(|(layer, rules)| {
            Some((*layer, rules.last_match(&path[layer.base..], is_folder)?))
        })
    }

    /// The rule in ripgrep's files that decides on the entry, and its file.
    fn narrowing_rule(&self, path: &[u8], is_folder: bool) -> Option<(&Path, &Glob)> {
        innermost_first(&self.files.narrowing).find_map(|layer| {
            let rules = layer.compiled.get_or_init(|| compile_narrowing(&layer.source));
            let matched = rules.matched(path[layer.base..].to_path_lossy(), is_folder);
            Some((&*layer.file, *matched.inner()?))
        })
    }
}

/// As in ripgrep, a line that is no glob excludes nothing.
fn compile_narrowing(source: &[u8]) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    for line in encoding_rs::UTF_8.decode(source).0.lines() {
        _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
