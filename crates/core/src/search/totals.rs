//! Counts all of a search's rows, on the page or not, and says where most of them lie.
//!
//! It relies on nothing but paths as they are shown, and is quickest when a folder's files come together.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

/// How many folders, files and extensions are named.
const NAMED: usize = 5;
/// Past this many files, a further query would gain little from being told them.
const MOST_LISTED: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counted {
    totals: Totals,
    /// Every file that has a row, if that is known and they are few.
    paths: Option<Vec<String>>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Totals {
    pub rows: u64,
    pub files: u64,
    /// False if counting stopped early, or some file was left out. Each number is then a lower bound.
    pub is_exact: bool,
    /// Those with most rows come first. No folder lies in another.
    pub top_folders: Vec<Share>,
    pub top_files: Vec<Share>,
    pub top_extensions: Vec<Share>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Share {
    pub name: String,
    pub rows: u64,
}

#[derive(Default)]
pub struct Counter {
    totals: Totals,
    /// For each run of files in one folder: its path, with the last slash, and their rows.
    folders: Vec<(String, u64)>,
    extensions: HashMap<String, u64>,
    /// None if they are not wanted, or too many.
    paths: Option<Vec<String>>,
}

impl Counter {
    pub fn new(lists_paths: bool) -> Counter {
        Counter { paths: lists_paths.then(Vec::new), ..Counter::default() }
    }

    pub fn add(&mut self, path: &str, rows: u64) {
        let Totals { top_files, .. } = &mut self.totals;
        let rank = top_files.partition_point(|file| file.rows >= rows);
        if rank < NAMED {
            top_files.insert(rank, Share { name: path.into(), rows });
            top_files.truncate(NAMED);
        }
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        match self.folders.last_mut() {
            Some((last, sum)) if last == folder => *sum += rows,
            _ => self.folders.push((folder.into(), rows)),
        }
        if let Some((_, extension)) = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()) {
            match self.extensions.get_mut(extension) {
                Some(sum) => *sum += rows,
                None => _ = self.extensions.insert(extension.into(), rows),
            }
        }
        self.totals.rows += rows;
        self.totals.files += 1;
        match &mut self.paths {
            Some(paths) if paths.len() < MOST_LISTED => paths.push(path.into()),
            _ => self.paths = None,
        }
    }

    pub fn finish(self, is_exact: bool) -> Counted {
        let mut folders = self.subfolders("");
        // A folder that holds most rows narrows little, so its own folders stand for it, if they hold most of those.
        while let Some(&(top, rows)) = folders.first().filter(|it| 2 * it.1 > self.totals.rows) {
            let parts = self.subfolders(top);
            if 2 * parts.iter().map(|part| part.1).sum::<u64>() <= rows {
                break;
            }
            folders = most_first(folders.into_iter().skip(1).chain(parts));
        }
        let top_folders = named(folders.into_iter().map(|(it, rows)| (&it[..it.len() - 1], rows)));
        let top_extensions =
            named(most_first(self.extensions.iter().map(|(it, rows)| (&**it, *rows))));
        Counted {
            totals: Totals { is_exact, top_folders, top_extensions, ..self.totals },
            paths: self.paths.filter(|_| is_exact),
        }
    }

    /// The folders right inside `parent`, with the rows anywhere below each.
    fn subfolders(&self, parent: &str) -> Vec<(&str, u64)> {
        let mut sums = HashMap::default();
        for (folder, rows) in &self.folders {
            if let Some(slash) = folder.strip_prefix(parent).and_then(|rest| rest.find('/')) {
                *sums.entry(&folder[..=parent.len() + slash]).or_default() += rows;
            }
        }
        most_first(sums)
    }
}

fn most_first<'a>(shares: impl IntoIterator<Item = (&'a str, u64)>) -> Vec<(&'a str, u64)> {
    let mut shares = Vec::from_iter(shares);
    shares.sort_unstable_by_key(|&(name, rows)| (Reverse(rows), name));
    shares
}

fn named<'a>(shares: impl IntoIterator<Item = (&'a str, u64)>) -> Vec<Share> {
    shares.into_iter().take(NAMED).map(|(name, rows)| Share { name: name.into(), rows }).collect()
}
