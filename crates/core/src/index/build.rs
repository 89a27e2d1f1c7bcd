//! Runs a refresh and puts its outputs together as a snapshot.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::RwLock;

use super::blocks::SignedFile;
use super::budget::Budget;
use super::records::{Block, FileNode, FileRecord, FolderRecord, Held, Node};
use super::refresh::{File, Output, Refresh};
use super::signatures::{Signatures, words_of};
use super::snapshot::Snapshot;
use super::view::View;
use crate::base::error::{Error, Result};
use crate::base::path::{folder_of, name_of};
use crate::base::request::Selection;
use crate::exec::{Deadline, ordered};
use crate::platform::{Dir, Watcher};
use crate::tree::Site;
use crate::walk::{Cache, Filters, Target, Walker};

pub struct Built {
    pub snapshot: Snapshot,
    pub watch_failure: Option<String>,
    /// A file that was read has a second name, whose record may not know of it.
    pub met_link: bool,
}

/// Indexes the working folder of `site`.
pub fn build(
    site: &Site,
    last: Option<&View>,
    signatures: &RwLock<Signatures>,
    watcher: Option<&Watcher>,
    max_memory: usize,
    deadline: &Deadline,
) -> Result<Built> {
    let selection = Selection { hidden: true, ignore: true, ..Selection::default() };
    let targets = Target::resolve(site, &[], deadline)?;
    let filters = Filters::new(&selection, site, &targets)?;
    let budget = Budget::new(max_memory, signatures.read().memory());
    let cache = last.map(|view| view as &dyn Cache);
    let refresh = Refresh {
        walker: Walker::new(site, &selection, &filters, deadline, cache),
        boundary: &site.boundary,
        last,
        watcher,
        budget: &budget,
        deadline,
        watch_failure: Default::default(),
        is_full: false.into(),
    };
    let snapshot = Snapshot {
        boundary: site.boundary.clone(),
        identity: identity_of(&site.root)?,
        ..last.map(|view| view.snapshot.with_same_room()).unwrap_or_default()
    };
    let mut builder =
        Builder { snapshot, open: Vec::new(), refresh: &refresh, signatures, met_link: false };
    ordered::run(&refresh, [refresh.walker.first_step(&targets)?], |output| {
        output.into_iter().for_each(|output| builder.add(output));
        !deadline.is_due()
    });

    let Builder { mut snapshot, met_link, .. } = builder;
    signatures.write().flush();
    snapshot.complete(signatures.read().slots());
    (snapshot.memory, snapshot.is_capped) = (budget.used(), budget.ran_out());
    Ok(Built { snapshot, watch_failure: refresh.watch_failure.into_inner(), met_link })
}

/// A folder's device and inode.
pub fn identity_of(root: &Path) -> Result<(u64, u64)> {
    let stat = Dir::open(root).and_then(|root| root.stat());
    stat.map(|stat| (stat.device, stat.inode)).map_err(|error| Error::io("the root folder", &error))
}

struct Builder<'a> {
    snapshot: Snapshot,
    /// For each depth, the place of the latest folder.
    open: Vec<usize>,
    refresh: &'a Refresh<'a>,
    signatures: &'a RwLock<Signatures>,
    met_link: bool,
}

impl Builder<'_> {
    fn add(&mut self, output: Output) {
        match output {
            Output::Folder(record) => self.add_folder(record),
            Output::Files(first, files) => {
                let (folder, first) = self.locate(&first).expect("files follow their folder");
                (first..).zip(files).for_each(|(at, file)| self.add_file(folder, at, file));
            }
        }
    }

    /// The place of the folder that holds `path`, and its position there. None for the root.
    fn locate(&mut self, path: &[u8]) -> Option<(usize, usize)> {
        let path = path.strip_suffix(b"/").unwrap_or(path);
        let record_at = |place: usize| &self.snapshot.nodes[place].record;
        let depth = self.open.iter().rposition(|&it| *record_at(it).path == *folder_of(path))?;
        self.open.truncate(depth + 1);
        Some((self.open[depth], record_at(self.open[depth]).listing.position(name_of(path))?))
    }

    fn add_folder(&mut self, record: Arc<FolderRecord>) {
        let parent = self.locate(&record.path);
        let Snapshot { nodes, files, entries, .. } = &mut self.snapshot;
        if let Some((parent, position)) = parent {
            entries[nodes[parent].first_entry + position] = Held::Folder(nodes.len() as u32);
        }
        let (place, first_entry) = (nodes.len(), entries.len());
        entries.resize(first_entry + record.listing.entries.len(), Held::Nothing);
        nodes.push(Node {
            inherited: record.inherited,
            record,
            parent: parent.map_or(place, |(parent, _)| parent),
            first_entry,
            subtree: place..place + 1,
            files: files.len()..files.len(),
            largest_file: 0,
            holds_link: false,
        });
        self.open.push(place);
    }

    fn add_file(&mut self, folder: usize, position: usize, file: File) {
        let first_block = self.snapshot.blocks.len();
        let record = match file {
            File::Kept(record, blocks) => {
                self.snapshot.blocks.extend_from_slice(blocks);
                Some(record.clone())
            }
            File::Signed(file) => self.store(file),
            File::LeftOut => None,
        };
        let Snapshot { nodes, files, entries, blocks, .. } = &mut self.snapshot;
        let Some(record) = record else { return blocks.truncate(first_block) };
        entries[nodes[folder].first_entry + position] = Held::File(files.len() as u32);
        files.push(FileNode {
            record: FileRecord { blocks: first_block as u32..blocks.len() as u32, ..record },
            folder: folder as u32,
            position: position as u32,
            folders_before: nodes.len() as u32,
        });
    }

    fn store(&mut self, file: SignedFile) -> Option<FileRecord> {
        self.met_link |= file.record.is_linked;
        let mut signatures = self.signatures.write();
        let mut words = &file.signatures[..];
        for block in file.blocks {
            let signature = words.split_off(..words_of(block.class))?;
            let Some(slot) = signatures.insert(block.class, signature, self.refresh.budget) else {
                self.refresh.is_full.store(true, Relaxed);
                return None;
            };
            self.snapshot.blocks.push(Block { slot, end: block.end, first_line: block.first_line });
        }
        Some(file.record)
    }
}
