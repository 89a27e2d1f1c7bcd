//! One folder's share of the file set.

use std::io;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use super::scope::{Entered, Markers, Scope, Verdict, is_left_out_by_default};
use crate::base::error::is_missing;
use crate::base::stamp::fingerprint;
use crate::base::tally::Tally;
use crate::platform::{Dir, Kind};

/// Paths that were left out, each with the reason.
pub type Notes = Vec<(Vec<u8>, String)>;

#[derive(Clone, Copy)]
pub struct Entry {
    /// The name's first bytes as a number, which settles most comparisons.
    sort_key: u64,
    name_start: u32,
    name_length: u16,
    kind: Kind,
    /// Ignored, but tracked or holding tracked files.
    pub is_tracked_only: bool,
}

impl Entry {
    fn new(name: &[u8], kind: Kind, names: &mut Vec<u8>) -> Entry {
        let mut head = [0; 8];
        head.iter_mut().zip(name).for_each(|(slot, &byte)| *slot = byte);
        let (name_start, name_length) = (names.len() as u32, name.len() as u16);
        names.extend_from_slice(name);
        Entry {
            sort_key: u64::from_be_bytes(head),
            name_start,
            name_length,
            kind,
            is_tracked_only: false,
        }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == Kind::Directory
    }

    fn name_in<'a>(&self, names: &'a [u8]) -> &'a [u8] {
        &names[self.name_start as usize..][..self.name_length as usize]
    }
}

/// A link or an ignored folder. The walk does not enter it, and an answer may have to say so.
#[derive(Default)]
pub struct Aside {
    pub path: Box<[u8]>,
    pub is_link: bool,
    /// Where a link's text points, once a query has needed to know. A link cannot change without being replaced.
    pub pointed_at: OnceLock<Option<Box<[u8]>>>,
    /// The id that a cache last had for that path. It is only a guess, which saves a look-up.
    pub last_id: AtomicUsize,
}

#[derive(Clone)]
pub struct Listing {
    names: Vec<u8>,
    /// The files and folders that the rules keep, by the bytes of their names.
    pub entries: Vec<Entry>,
    /// Stands for each name that is left out.
    left_out: Vec<u64>,
    /// Counts every entry, and those left out by their reason.
    pub tally: Tally,
    pub asides: Option<Arc<[Aside]>>,
    pub markers: Markers,
    pub inside: Entered,
    /// Entries were left out as ignored although git's index could not be asked about them.
    pub may_lack_tracked: bool,
}

/// A folder to list.
pub struct OpenFolder<'a> {
    pub dir: &'a Dir,
    pub path: &'a [u8],
    pub boundary: &'a Path,
    /// The scope that it inherits.
    pub scope: &'a Scope,
    pub is_named: bool,
}

impl OpenFolder<'_> {
    pub fn enter(&self, markers: Markers) -> io::Result<Entered> {
        self.scope.enter(self.dir, self.path, markers, self.boundary)
    }
}

impl Listing {
    /// None if `may_go_on`, which is given the count of entries so far, called it off. `notes` are told
    /// why each entry is left out.
    pub fn read(
        folder: &OpenFolder,
        may_go_on: impl Fn(usize) -> bool,
        mut notes: Option<&mut Notes>,
    ) -> io::Result<Option<Listing>> {
        let (mut names, mut entries) = (Vec::with_capacity(1000), Vec::with_capacity(60));
        let (mut markers, mut is_whole) = (Markers::default(), true);
        folder.dir.list(|name, kind| {
            markers.note(name);
            entries.push(Entry::new(name, kind, &mut names));
            is_whole = may_go_on(entries.len()) && u32::try_from(names.len()).is_ok();
            is_whole
        })?;
        if !is_whole {
            return Ok(None);
        }

        let inside = folder.enter(markers)?;
        let tally = Tally { empty_folders: entries.is_empty().into(), ..Tally::default() };
        let mut listing = Listing {
            names,
            entries,
            left_out: Vec::new(),
            tally,
            asides: None,
            markers,
            inside,
            may_lack_tracked: false,
        };
        if listing.inside.is_linked_worktree && !folder.is_named {
            listing.entries.clear();
            listing.tally.skipped.ignored = 1;
            let reason = "another worktree of the same repository";
            notes.iter_mut().for_each(|notes| notes.push((folder.path.into(), reason.into())));
        }
        listing.apply_rules(folder.path, notes);
        let Listing { names, entries, .. } = &mut listing;
        entries.sort_unstable_by(|a, b| {
            a.sort_key.cmp(&b.sort_key).then_with(|| a.name_in(names).cmp(b.name_in(names)))
        });
        Ok(Some(listing))
    }

    fn apply_rules(&mut self, folder: &[u8], mut notes: Option<&mut Notes>) {
        let Listing { names, entries, left_out, tally, inside, may_lack_tracked, .. } = self;
        tally.scanned = entries.len() as u64;
        let judge = inside.scope.judge(folder);
        let mut path = Vec::with_capacity(folder.len() + 64);
        path.extend_from_slice(folder);
        let mut asides = Vec::new();
        entries.retain_mut(|entry| {
            let name = entry.name_in(names);
            if name == b".git" {
                return false;
            }
            path.truncate(folder.len());
            path.extend_from_slice(name);
            let mut verdict =
                judge.as_ref().map_or(Verdict::Kept, |it| it.verdict(&path, entry.is_folder()));
            if entry.is_folder() && matches!(name, b".hg" | b".svn" | b".jj") {
                if judge.as_ref().is_none_or(|it| it.by_index(&path, true) != Verdict::Tracked) {
                    return false;
                }
                // Lifting the rules drops it, so no cache may take this listing for the whole folder.
                inside.is_volatile = true;
                verdict = if verdict == Verdict::Kept { Verdict::Tracked } else { verdict };
            }
            *may_lack_tracked |= verdict == Verdict::MaybeTracked;
            entry.is_tracked_only = verdict == Verdict::Tracked;
            *match (verdict, entry.kind) {
                (Verdict::Ignored | Verdict::MaybeTracked, _) => &mut tally.skipped.ignored,
                (_, Kind::Symlink) => &mut tally.skipped.symlinks,
                (_, Kind::Special) => &mut tally.skipped.special,
                (_, Kind::File | Kind::Directory) => return true,
            } += 1;
            left_out.push(fingerprint(name));
            let is_link =
                entry.kind == Kind::Symlink && matches!(verdict, Verdict::Kept | Verdict::Tracked);
            if is_link || entry.is_folder() && !is_left_out_by_default(name) {
                tally.ignored_folders += u32::from(!is_link);
                asides.push(Aside { path: path[..].into(), is_link, ..Aside::default() });
            }
            if let Some(notes) = &mut notes {
                let by_rule = judge.as_ref().filter(|_| verdict != Verdict::Kept);
                let reason = by_rule.map(|judge| judge.explain(&path, entry.is_folder()));
                notes.push((path.clone(), reason.unwrap_or("not a regular file or folder".into())));
            }
            false
        });
        self.asides = (!asides.is_empty()).then(|| asides.into());
    }

    /// Whether the rules inside the folder are still those that it was listed under.
    pub fn has_same_rules(&self, folder: &OpenFolder) -> bool {
        let now = folder.enter(self.markers);
        now.is_ok_and(|now| now.scope.fingerprint() == self.inside.scope.fingerprint())
    }

    /// The listing after changes to these names alone, in order, which spares listing a large folder again.
    /// None unless each of them is, both before and after, a file that the rules keep or nothing at all.
    pub fn patched(&self, folder: &OpenFolder, changed: &[&[u8]]) -> Option<Listing> {
        let (mut patched, judge) = (self.clone(), self.inside.scope.judge(folder.path));
        for &name in changed {
            let mut markers = Markers::default();
            markers.note(name);
            let exists = match folder.dir.stat_entry(name) {
                Err(error) if is_missing(&error) => false,
                stat => (stat.ok()?.kind == Kind::File).then_some(true)?,
            };
            let verdict = judge.as_ref().map(|it| it.verdict(&[folder.path, name].concat(), false));
            let is_plain = markers == Markers::default()
                && !self.left_out.contains(&fingerprint(name))
                && (!exists || verdict.is_none_or(|verdict| verdict == Verdict::Kept));
            let Listing { names, entries, tally, .. } = &mut patched;
            match (entries.binary_search_by(|entry| entry.name_in(names).cmp(name)), exists) {
                _ if !is_plain => return None,
                (Ok(at), _) if entries[at].is_folder() => return None,
                (Ok(at), false) => {
                    entries.remove(at);
                    tally.scanned -= 1;
                }
                (Err(at), true) => {
                    entries.insert(at, Entry::new(name, Kind::File, names));
                    tally.scanned += 1;
                }
                _ => {}
            }
        }
        Some(patched)
    }

    pub fn name(&self, entry: &Entry) -> &[u8] {
        entry.name_in(&self.names)
    }

    pub fn position(&self, name: &[u8]) -> Option<usize> {
        self.entries.binary_search_by(|entry| self.name(entry).cmp(name)).ok()
    }

    /// Gives back spare room, for a listing that is kept.
    pub fn shrink(&mut self) {
        self.names.shrink_to_fit();
        self.entries.shrink_to_fit();
    }

    pub fn memory(&self) -> usize {
        let asides = self.asides.iter().flat_map(|asides| &asides[..]);
        size_of::<Listing>()
            + self.names.capacity()
            + self.left_out.capacity() * size_of::<u64>()
            + self.entries.capacity() * size_of::<Entry>()
            + asides.map(|it| size_of::<Aside>() + 2 * it.path.len()).sum::<usize>()
    }
}
