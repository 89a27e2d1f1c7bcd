//! One list of gitignore rules, in git's own dialect.
//!
//! Few rules can match any one entry, so each is filed under a literal that it needs, and only the rules
//! whose literal occurs are tried.

use bstr::ByteSlice;
use foldhash::HashMap;
use gix_glob::Pattern;

use gix_glob::wildmatch::Mode;

use super::folding::fold_as_git_does;
use super::sieve::Sieve;
use crate::base::path::folder_of;

/// Up to here, trying every rule is quicker than building and running a sieve.
const FEW_RULES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Exact,
    Ignored,
    /// As under `core.ignoreCase`.
    IgnoredByGit,
}

pub struct Rules {
    patterns: Vec<Pattern>,
    /// The line of each, from 0.
    lines: Vec<usize>,
    /// The patterns are in lower case, and paths must be too.
    ignore_case: bool,
    by_name: Option<Sieve>,
    by_folder: Option<Sieve>,
    unsieved: Vec<usize>,
}

impl Rules {
    pub fn parse(file: &[u8], ignore_case: bool) -> Rules {
        let text = file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file);
        let lines = text.split_str("\n").map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        // Git holds a rule as a C string.
        let lines = lines.map(|line| &line[..line.find_byte(0).unwrap_or(line.len())]);
        Rules::new(lines, if ignore_case { Case::IgnoredByGit } else { Case::Exact })
    }

    pub fn new<'a>(lines: impl Iterator<Item = &'a [u8]>, case: Case) -> Rules {
        let parse = |line| match case {
            Case::IgnoredByGit => pattern_of(&fold_as_git_does(line)),
            Case::Ignored => pattern_of(&line.to_ascii_lowercase()),
            Case::Exact => pattern_of(line),
        };
        let (lines, patterns): (Vec<_>, Vec<_>) = (0..)
            .zip(lines)
            .filter(|(_, line)| !line.starts_with(b"#"))
            .filter_map(|(number, line)| Some((number, parse(without_trailing_spaces(line))?)))
            .unzip();
        let (mut by_name, mut by_folder, mut unsieved) = (Vec::new(), Vec::new(), Vec::new());
        let mut rules_of_name: HashMap<&[u8], usize> = HashMap::default();
        for (rule, pattern) in patterns.iter().enumerate() {
            let is_cheap = patterns.len() <= FEW_RULES && !pattern.text.contains_str("**");
            let (folder, name) =
                if is_cheap { Default::default() } else { needed_literals(&pattern.text) };
            let sharers = rules_of_name.entry(name).and_modify(|count| *count += 1).or_insert(1);
            match (folder, name) {
                (b"", b"") => unsieved.push(rule),
                (b"", _) => by_name.push((name, rule)),
                _ if name.is_empty() || *sharers > FEW_RULES => by_folder.push((folder, rule)),
                _ => by_name.push((name, rule)),
            }
        }
        let ignore_case = case != Case::Exact;
        Rules {
            ignore_case,
            by_name: Sieve::new(by_name, ignore_case),
            by_folder: Sieve::new(by_folder, ignore_case),
            unsieved,
            patterns,
            lines,
        }
    }

    /// Whether some exception spells out `name`, as `!lib/name/kept` does.
    pub fn has_exception_naming(&self, name: &[u8]) -> bool {
        let mut exceptions = self.patterns.iter().filter(|pattern| pattern.is_negative());
        exceptions.any(|pattern| pattern.text.split_str("/").any(|part| part == name))
    }

    /// Judges the entries of one folder. Paths are relative to the rules' own folder.
    pub fn within(&self, folder: &[u8]) -> FolderRules<'_> {
        let mut live = self.unsieved.clone();
        if let Some(sieve) = &self.by_folder {
            sieve.sift(folder, |rule| live.push(rule));
        }
        FolderRules { rules: self, live, name_start: folder.len() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matched {
    /// From 0.
    pub line: usize,
    pub excludes: bool,
}

pub struct FolderRules<'a> {
    rules: &'a Rules,
    /// The rules to try whatever the name.
    live: Vec<usize>,
    name_start: usize,
}

impl FolderRules<'_> {
    /// The last rule that matches the entry, which decides.
    pub fn last_match(&self, path: &[u8], is_folder: bool) -> Option<Matched> {
        let Rules { patterns, lines, ignore_case, by_name, .. } = self.rules;
        let name_start = Some(self.name_start).filter(|&start| start > 0);
        let mut last = None;
        let mut try_rule = |rule: usize| {
            let lowered = ignore_case.then(|| path.to_ascii_lowercase());
            let path = lowered.as_deref().unwrap_or(path).as_bstr();
            let (case, mode) = (gix_glob::pattern::Case::Sensitive, Mode::NO_MATCH_SLASH_LITERAL);
            if Some(rule) > last
                && patterns[rule].matches_repo_relative_path(
                    path,
                    name_start,
                    Some(is_folder),
                    case,
                    mode,
                )
            {
                last = Some(rule);
            }
        };
        self.live.iter().copied().for_each(&mut try_rule);
        if let Some(sieve) = by_name {
            sieve.sift(&path[self.name_start..], try_rule);
        }
        last.map(|rule| Matched { line: lines[rule], excludes: !patterns[rule].is_negative() })
    }
}

/// The library drops a rule that is all white space, where git drops only spaces.
fn pattern_of(rule: &[u8]) -> Option<Pattern> {
    let (sign, name) = rule.split_at(usize::from(rule.starts_with(b"!")));
    match !name.is_empty() && name.iter().all(u8::is_ascii_whitespace) {
        true => Pattern::from_bytes(&[sign, b"\\", name].concat()),
        false => Pattern::from_bytes(rule),
    }
}

/// Literals that the folder and the name of a match must hold. Either may be empty.
fn needed_literals(pattern: &[u8]) -> (&[u8], &[u8]) {
    let first_class = pattern.find_byte(b'[').unwrap_or(pattern.len());
    let classes = first_class..pattern.rfind_byte(b']').map_or(0, |end| end + 1).max(first_class);
    if pattern[classes.clone()].contains(&b'/') {
        return (b"", b"");
    }
    let runs_in = |start: usize, end: usize| {
        let before = &pattern[start..classes.start.clamp(start, end)];
        let after = &pattern[classes.end.clamp(start, end)..end];
        let runs =
            [before, after].into_iter().flat_map(|part| part.split(|byte| b"*?[\\".contains(byte)));
        runs.map(|run| run.strip_prefix(b"/").unwrap_or(run)).filter(|run| !run.is_empty())
    };
    let name_start = folder_of(pattern).len();
    // Of a folder, the deepest part says most.
    let folder = runs_in(0, name_start).next_back();
    let name = runs_in(name_start, pattern.len()).max_by_key(|run| run.len());
    (folder.unwrap_or_default(), name.unwrap_or_default())
}

fn without_trailing_spaces(line: &[u8]) -> &[u8] {
    let trimmed = line.trim_end_with(|character| character == ' ');
    let backslashes = trimmed.iter().rev().take_while(|&&byte| byte == b'\\').count();
    &line[..(trimmed.len() + backslashes % 2).min(line.len())]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_sieves_lose_no_rule(
            lines in prop::collection::vec(r"!?/?([ab*?]|\*\*/|\[ab\]|\\a|ab/){1,4}", 13..30),
            path in "([ab]{1,3}/){0,2}[ab]{1,3}",
            is_folder: bool,
        ) {
            let path = path.as_bytes();
            let rules = Rules::new(lines.iter().map(String::as_bytes), Case::Exact);
            let sieved = rules.within(folder_of(path));
            let every_rule = FolderRules { live: (0..rules.patterns.len()).collect(), ..sieved };
            prop_assert_eq!(sieved.last_match(path, is_folder), every_rule.last_match(path, is_folder));
        }
    }
}
