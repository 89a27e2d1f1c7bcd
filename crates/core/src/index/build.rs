//! Runs a refresh and puts its outputs together as a snapshot.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use bstr::ByteSlice;
use parking_lot::RwLock;

use super::blocks::SignedFile;
use super::budget::Budget;
use super::grams::words_in;
use super::refresh::{File, FolderTask, Output, Place, Refresh, Task};
use super::signatures::Signatures;
use super::snapshot::{Block, FileNode, FileRecord, FolderRecord, Held, Node, Snapshot};
use super::view::View;
use crate::exec::ordered;
use crate::platform::{Dir, Watcher};
use crate::tree::Site;

use crate::walk::{Anchor, Markers, Scope};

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
    is_closed: &AtomicBool,
) -> io::Result<Built> {
    let (path, boundary) = (site.working_folder.clone(), &site.boundary);
    let (anchor, scope) = descend(boundary, &path)?;
    let root = anchor.dir.stat()?;
    let budget = Budget::new(max_memory, signatures.read().memory());
    let (watch_failure, is_full) = (OnceLock::new(), AtomicBool::new(false));
    let refresh = Refresh {
        boundary,
        watcher,
        budget: &budget,
        is_closed,
        watch_failure: &watch_failure,
        is_full: &is_full,
    };

    let snapshot = Snapshot {
        boundary: boundary.clone(),
        identity: (root.device, root.inode),
        ..last.map(|view| view.snapshot.with_same_room()).unwrap_or_default()
    };
    let mut builder =
        Builder { snapshot, open: Vec::new(), refresh: &refresh, signatures, met_link: false };

    let known = last.and_then(|view| view.root_at(&path));
    let first = Task::Folder(FolderTask { path, anchor, scope, known, place: Place::default() });
    ordered::run(&refresh, [first], |output| {
        builder.add(output);
        true
    });

    let Builder { mut snapshot, met_link, .. } = builder;
    signatures.write().flush();
    snapshot.complete(signatures.read().slots());
    (snapshot.memory, snapshot.is_capped) = (budget.used(), budget.ran_out());
    Ok(Built { snapshot, watch_failure: watch_failure.into_inner(), met_link })
}

/// Opens the folder at `path`, and gives the scope that it inherits.
fn descend(boundary: &Path, path: &[u8]) -> io::Result<(Arc<Anchor>, Scope)> {
    let (mut anchor, mut scope) = (Anchor::boundary(Dir::open(boundary)?), Scope::outermost(true));
    let mut above = 0;
    for slash in path.find_iter("/") {
        scope = scope.enter(&anchor.dir, &path[..above], Markers::ANY, boundary)?.scope;
        above = slash + 1;
        anchor = anchor.open_folder(&path[..above])?;
    }
    Ok((anchor, scope))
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
            Output::Folder(place, record) => self.add_folder(place, record),
            Output::Files(Place { depth, position }, files) => {
                for (position, file) in (position..).zip(files) {
                    self.add_file(self.open[depth - 1], position, file);
                }
            }
            Output::Nothing => {}
        }
    }

    fn add_folder(&mut self, Place { depth, position }: Place, record: Arc<FolderRecord>) {
        let Snapshot { nodes, files, entries, .. } = &mut self.snapshot;
        self.open.truncate(depth);
        if let Some(&parent) = self.open.last() {
            entries[nodes[parent].first_entry + position] = Held::Folder(nodes.len() as u32);
        }
        let (place, first_entry) = (nodes.len(), entries.len());
        entries.resize(first_entry + record.listing.entries.len(), Held::Nothing);
        nodes.push(Node {
            inherited: record.inherited,
            record,
            parent: self.open.last().copied().unwrap_or(place),
            first_entry,
            subtree: place..place + 1,
            files: files.len()..files.len(),
            largest_file: 0,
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
            let signature = words.split_off(..words_in(block.class))?;
            let Some(slot) = signatures.insert(block.class, signature, self.refresh.budget) else {
                self.refresh.is_full.store(true, Relaxed);
                return None;
            };
            self.snapshot.blocks.push(Block { slot, end: block.end, first_line: block.first_line });
        }
        Some(file.record)
    }
}
