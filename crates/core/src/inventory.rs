//! The kind of query that answers `ls`, `stat`, `wc -l` and `cat` for many paths in one call.
//!
//! Each path gets one item, in order, which says what was held back. It walks nothing and uses no index.

use std::collections::BinaryHeap;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use serde::Serialize;

use crate::base::bound::Bound;
use crate::base::error::{Result, is_missing};
use crate::base::lines::count_line_breaks;
use crate::base::path::{as_folder, show_name};
use crate::base::request::InventoryRequest;
use crate::exec::Deadline;
use crate::platform::{Dir, Kind, link_metadata, real_path};
use crate::query::Context;
use crate::read::{Buffer, Miss, Policy, Reach, Source, Window};
use crate::report::{Coverage, Summary};
use crate::tree::Site;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InventorySummary {
    /// One for each path, unless time ran out before any was looked at.
    results: Vec<Item>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InventoryItem", optional_fields))]
pub struct Item {
    path: String,
    exists: bool,
    #[serde(rename = "type")]
    #[cfg_attr(test, ts(optional = false))]
    kind: Option<Kind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<u64>,
    /// Absent for a binary file.
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    binary: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    readable: Option<bool>,
    /// Decoded, without a BOM. When a bound cuts it, the whole lines that fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    contents: Option<String>,
    /// Sorted. Denied entries are left out and counted in `denied`.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<Entry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    denied: Option<u64>,
    /// Whether a symlink leads to something that exists inside the boundary.
    #[serde(skip_serializing_if = "Option::is_none")]
    resolves: Option<bool>,
    /// What such a symlink leads to. The fields for a file or a folder then describe that.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    /// The bound that held something back.
    #[serde(skip_serializing_if = "Option::is_none")]
    withheld: Option<Bound>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "InventoryEntry"))]
struct Entry {
    name: String,
    #[serde(rename = "type")]
    kind: Kind,
}

pub fn inventory(
    request: &InventoryRequest,
    context: &Context,
) -> Result<Summary<InventorySummary>> {
    let site = Site::new(&request.place)?;
    let mut inventory = Inventory {
        request,
        boundary: site.open_boundary()?,
        site,
        policy: Policy::new(request.max_bytes, request.encoding.as_deref())?,
        deadline: &context.deadline,
        coverage: Coverage::default(),
        buffer: Buffer::default(),
        bytes_left: request.max_total_bytes,
        entries_left: request.max_total_entries,
    };
    let results =
        request.paths.iter().map(|named| inventory.describe(named)).collect::<Result<_>>()?;
    Ok(Summary { coverage: inventory.coverage, own: InventorySummary { results } })
}

struct Inventory<'a> {
    request: &'a InventoryRequest,
    site: Site,
    boundary: Dir,
    policy: Policy,
    deadline: &'a Deadline,
    coverage: Coverage,
    buffer: Buffer,
    bytes_left: usize,
    entries_left: usize,
}

impl Inventory<'_> {
    fn describe(&mut self, named: &str) -> Result<Item> {
        let mut absolute = self.site.absolute(named)?;
        let (real, kind, size) = match self.site.find(&mut absolute, Self::locate) {
            Ok(found) => found,
            Err(error) => {
                let path = self.site.show(&self.site.admit_unresolved(named)?).into();
                let withheld = (!is_missing(&error)).then_some(Bound::Unreadable);
                return Ok(Item { path, withheld, ..Item::default() });
            }
        };
        let path = self.site.admit(named, &real, kind == Kind::Directory)?;
        let shown =
            self.show(self.site.through_link(&absolute, &real).unwrap_or(path.clone()), kind);
        let mut item = Item { path: shown, exists: true, kind: Some(kind), ..Item::default() };
        let content = match kind {
            Kind::Symlink => self.follow(named, &real, &mut item)?,
            _ => Some((path, kind, size)),
        };
        item.bytes =
            content.as_ref().and_then(|&(_, kind, size)| (kind == Kind::File).then_some(size));
        let described = match content {
            None | Some((_, Kind::Special | Kind::Symlink, _)) => Ok(()),
            _ if self.deadline.is_due() => Err(Bound::Timeout),
            Some((path, Kind::File, _)) => self.describe_file(&path, &mut item),
            Some((path, Kind::Directory, _)) => self.describe_folder(path, &mut item),
        };
        Ok(Item { withheld: described.err(), ..item })
    }

    /// The path, kind and size of what a link leads to, if the caller could have named that.
    fn follow(
        &self,
        named: &str,
        link: &Path,
        item: &mut Item,
    ) -> Result<Option<(Vec<u8>, Kind, u64)>> {
        let target = real_path(link).and_then(|real| Self::locate(&real)).ok();
        if let Some((real, kind, _)) = &target {
            self.site.refuse_denied(named, real, *kind == Kind::Directory)?;
        }
        let target =
            target.and_then(|(real, kind, size)| Some((self.site.reachable(&real)?, kind, size)));
        item.resolves = Some(target.is_some());
        item.target = target.clone().map(|(path, kind, _)| self.show(path, kind));
        Ok(target)
    }

    fn show(&self, path: Vec<u8>, kind: Kind) -> String {
        self.site.show(&if kind == Kind::Directory { as_folder(path) } else { path }).into()
    }

    /// Resolves all but a link at the very end.
    fn locate(path: &Path) -> io::Result<(PathBuf, Kind, u64)> {
        let metadata = link_metadata(path)?;
        let real = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if metadata.is_symlink() => real_path(folder)?.join(name),
            _ => real_path(path)?,
        };
        Ok((real, metadata.file_type().into(), metadata.len()))
    }

    fn describe_file(&mut self, path: &[u8], item: &mut Item) -> Result<(), Bound> {
        let (first, last) = self.request.lines.unwrap_or((1, usize::MAX));
        let last = if self.request.contents { last } else { 0 };
        let (room, bound) = tighter(
            (self.request.max_content_bytes, Bound::MaxContentBytes),
            (self.bytes_left, Bound::MaxTotalBytes),
        );
        let (mut lines, mut contents, mut outcome) = (0, Vec::new(), Ok(()));
        let add_window = |window: Window| {
            let (text, before) = (&window.text[window.lines.bytes], lines as usize);
            let wanted = text.lines_with_terminator().take(last.saturating_sub(before));
            for line in wanted.skip(first.saturating_sub(before + 1)) {
                if outcome.is_err() || contents.len() + line.len() > room {
                    outcome = Err(bound);
                    break;
                }
                contents.extend_from_slice(line);
            }
            lines +=
                count_line_breaks(text) + u64::from(!text.is_empty() && !text.ends_with(b"\n"));
            true
        };
        let read = Source::new(self.boundary.open_file(path)).and_then(|source| {
            source.read(&mut self.buffer, self.policy, Reach::NONE, self.deadline, add_window)
        });
        item.readable = Some(!matches!(read, Err(Miss::Unreadable(_))));
        item.binary =
            Some(matches!(read, Err(Miss::Binary))).filter(|_| item.readable == Some(true));
        if let Err(miss) = read {
            return miss.bound().map_or(Ok(()), Err);
        }
        self.bytes_left -= contents.len();
        item.lines = Some(lines);
        item.contents =
            self.request.contents.then(|| String::from_utf8_lossy(&contents).into_owned());
        outcome
    }

    fn describe_folder(&mut self, path: Vec<u8>, item: &mut Item) -> Result<(), Bound> {
        let (room, bound) = tighter(
            (self.request.max_entries, Bound::MaxEntries),
            (self.entries_left, Bound::MaxTotalEntries),
        );
        let folder = as_folder(path.clone());
        let mut deny = self.site.deny.within(&folder);
        // The last of the names that fit is on top, so memory stays capped in a folder of any size.
        let (mut first, mut denied, mut outcome) = (BinaryHeap::new(), 0, Ok(()));
        let dir = if path.is_empty() {
            Dir::open(&self.site.boundary)
        } else {
            self.boundary.open_dir(&path)
        };
        let listed = dir.and_then(|dir| {
            dir.list(|name, kind| {
                let is_folder = kind == Kind::Directory;
                if let Some(rule) =
                    deny.as_mut().and_then(|deny| deny.rule_against(name, is_folder))
                {
                    *self.coverage.denied_by.entry(rule).or_default() += 1;
                    denied += 1;
                } else {
                    let kind =
                        if self.site.is_masked(&folder, name) { Kind::Special } else { kind };
                    first.push((name.to_vec(), kind));
                }
                if first.len() > room {
                    first.pop();
                    outcome = Err(bound);
                }
                !self.deadline.is_due()
            })
        });
        item.readable = Some(listed.is_ok());
        listed.map_err(|_| Bound::Unreadable)?;
        if self.deadline.is_due() {
            return Err(Bound::Timeout);
        }
        self.entries_left -= first.len();
        let entries = first.into_sorted_vec().into_iter();
        item.entries = Some(
            entries.map(|(name, kind)| Entry { name: show_name(&name).into(), kind }).collect(),
        );
        item.denied = (denied > 0).then_some(denied);
        outcome
    }
}

/// Of the room for one path and the room left in all, the smaller, with its bound.
fn tighter(each: (usize, Bound), total: (usize, Bound)) -> (usize, Bound) {
    if each.0 <= total.0 { each } else { total }
}
