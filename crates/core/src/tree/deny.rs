//! Paths that a call may neither search nor show. `Place` gives the rules' syntax.
//!
//! Rules and paths meet in one absolute form, `a/b` for `/a/b` and `c/a/b` for `C:\a\b`.

use std::path::{Component, Path, PathBuf, Prefix};

use bstr::ByteSlice;
use unicode_normalization::UnicodeNormalization;

use crate::base::path::{as_folder, folder_of, name_of};
use crate::base::stamp::fingerprint;
use crate::platform::{is_macos, real_path};
use crate::tree::git::{Case, FolderRules, Matched, Rules};

pub struct Deny {
    groups: Vec<Group>,
    /// Equal for rules that deny the same paths of the same boundary. None if there are no rules.
    pub fingerprint: Option<u64>,
    /// As a folder in the absolute form.
    boundary: Vec<u8>,
}

/// Rules that one another's exceptions can lift.
struct Group {
    rules: Rules,
    /// For each of their lines, the number of the rule that the caller gave.
    origins: Vec<usize>,
}

impl Deny {
    pub fn new(rules: &[String], root: &Path, boundary: &Path) -> Deny {
        let spelled =
            rules.iter().enumerate().map(|(origin, rule)| (origin, spellings(rule, root)));
        let spelled: Vec<_> = spelled.collect();
        let case = if cfg!(windows) || is_macos() { Case::Ignored } else { Case::Exact };
        let groups = spelled.split(|&(origin, _)| rules[origin] == "!").map(|group| Group {
            rules: Rules::new(group.iter().flat_map(|(_, lines)| lines).map(Vec::as_slice), case),
            origins: group
                .iter()
                .flat_map(|(origin, lines)| lines.iter().map(|_| *origin))
                .collect(),
        });
        let groups: Vec<_> = groups.filter(|group| !group.origins.is_empty()).collect();
        let boundary = as_folder(absolute_form(boundary));
        let fingerprint = (!groups.is_empty()).then(|| fingerprint((&spelled, &boundary)));
        Deny { groups, fingerprint, boundary }
    }

    /// The number of the rule that denies `path` or a folder above it.
    pub fn rule_against(&self, path: &Path, is_folder: bool) -> Option<usize> {
        self.fingerprint?;
        let path = absolute_form(path);
        let against = |path: &[u8], is_folder| {
            self.in_folder(folder_of(path).into()).rule_against(name_of(path), is_folder)
        };
        let above = path.find_iter("/").find_map(|slash| against(&path[..slash], true));
        above.or_else(|| against(&path, is_folder))
    }

    /// Judges the entries of `folder`, a folder inside the boundary that is not denied itself.
    pub fn within(&self, folder: &[u8]) -> Option<FolderDeny<'_>> {
        self.fingerprint.map(|_| self.in_folder([&self.boundary, folder].concat()))
    }

    fn in_folder(&self, path: Vec<u8>) -> FolderDeny<'_> {
        let groups =
            self.groups.iter().map(|group| (group.rules.within(&path), &group.origins[..]));
        FolderDeny { groups: groups.collect(), folder_length: path.len(), path }
    }
}

pub struct FolderDeny<'a> {
    groups: Vec<(FolderRules<'a>, &'a [usize])>,
    path: Vec<u8>,
    folder_length: usize,
}

impl FolderDeny<'_> {
    /// The number of the rule that denies this entry.
    pub fn rule_against(&mut self, name: &[u8], is_folder: bool) -> Option<usize> {
        self.path.truncate(self.folder_length);
        self.path.extend(name);
        self.groups.iter().find_map(|(rules, origins)| {
            let Matched { line, excludes } = rules.last_match(&self.path, is_folder)?;
            excludes.then(|| origins[line])
        })
    }
}

/// The gitignore lines, in the absolute form, that one rule stands for.
fn spellings(rule: &str, root: &Path) -> Vec<Vec<u8>> {
    let (sign, rule) = rule.split_at(usize::from(rule.starts_with('!')));
    // A rule that is no valid glob, such as `a[b`, still guards the path of that spelling.
    let plain = (sign.is_empty() && rule.contains('[')).then(|| rule.replace('[', "\\["));
    let forms = plain.as_deref().into_iter().chain([rule]).flat_map(|rule| {
        // It guards a name whether that is stored composed or decomposed.
        let others = (!rule.is_ascii()).then(|| [rule.nfc().collect(), rule.nfd().collect()]);
        others.into_iter().flatten().chain([rule.to_owned()])
    });
    let lines = forms.flat_map(|rule: String| {
        let rule = &*rule;
        let is_anchored = rule.trim_end_matches('/').contains('/') && !rule.starts_with("**/");
        match rule.strip_prefix("//") {
            Some(absolute) => anchored(Path::new("/"), absolute, sign.is_empty()),
            None if is_anchored => anchored(root, rule, sign.is_empty()),
            None => vec![rule.replace('#', "\\#").into_bytes()],
        }
    });
    lines.map(|line| [sign.as_bytes(), &line].concat()).collect()
}

/// The rule below `base`: as written, and with the links in its literal start resolved, since walks and
/// targets go by real paths. An exception for a link does not extend to the link's target.
fn anchored(base: &Path, rule: &str, denies: bool) -> Vec<Vec<u8>> {
    let names: Vec<_> = rule.split('/').filter(|name| !name.is_empty()).collect();
    let resolvable = &names[..names.len().saturating_sub(usize::from(!denies))];
    let literal: Vec<_> = resolvable.iter().map_while(|name| literal_name(name)).collect();
    let start = base.join(literal.iter().collect::<PathBuf>());
    let rest: String = names[literal.len()..].iter().flat_map(|name| ["/", name]).collect();
    let ending = if rule.ends_with('/') { "/" } else { "" };
    let line = |start: &Path| {
        let mut line = Vec::new();
        for name in absolute_form(start).split_str("/").filter(|name| !name.is_empty()) {
            line.push(b'/');
            for &byte in name {
                line.extend(b"*?[\\ ".contains(&byte).then_some(b'\\'));
                line.push(byte);
            }
        }
        let everything = if line.is_empty() && rest.is_empty() { "*" } else { "" };
        [&line, rest.as_bytes(), everything.as_bytes(), ending.as_bytes()].concat()
    };
    let real = real_path(&with_drive(&start)).ok();
    [Some(start), real].iter().flatten().map(|start| line(start)).collect()
}

/// The one name that this part of a rule matches, if it has no wildcard.
fn literal_name(part: &str) -> Option<String> {
    let (mut name, mut characters) = (String::new(), part.chars());
    while let Some(character) = characters.next() {
        name.push(match character {
            '*' | '?' | '[' => return None,
            '\\' => characters.next()?,
            plain => plain,
        });
    }
    Some(name)
}

/// On Windows, `/c/a` stands for `C:\a`.
fn with_drive(path: &Path) -> PathBuf {
    let mut names = path.iter().skip(1);
    match names.next() {
        Some(drive) if cfg!(windows) && !path.is_absolute() => {
            PathBuf::from(format!("{}:\\", drive.display())).join(names.collect::<PathBuf>())
        }
        _ => path.to_owned(),
    }
}

fn absolute_form(path: &Path) -> Vec<u8> {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Prefix(prefix) => match prefix.kind() {
                Prefix::Disk(drive) | Prefix::VerbatimDisk(drive) => names.push(vec![drive]),
                Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
                    names.extend([server, share].map(|name| name.as_encoded_bytes().to_vec()))
                }
                _ => {}
            },
            Component::Normal(name) => names.push(name.as_encoded_bytes().to_vec()),
            Component::ParentDir => _ = names.pop(),
            Component::RootDir | Component::CurDir => {}
        }
    }
    names.join(&b'/')
}
