//! Where a walk has been, as far as it takes to tell afterwards what it did not cover.

use std::sync::Arc;

use foldhash::HashMap;

use super::cache::Span;
use super::listing::Aside;
use super::scope::Scope;
use crate::base::stamp::fingerprint;
use crate::tree::git::Repository;

/// What the visit of one folder adds.
#[derive(Default)]
pub struct Footprint {
    /// None for a folder that only lies on the way to a target.
    pub(super) scope: Option<Scope>,
    pub(super) asides: Option<Arc<[Aside]>>,
    /// Those of its subfolders that are not visited.
    pub(super) spans: Vec<Span>,
    /// The one whose top it is.
    pub(super) repository: Option<Arc<Repository>>,
    pub(super) has_submodules: bool,
}

pub(super) struct WorkTree {
    pub top: Vec<u8>,
    pub repository: Arc<Repository>,
    pub has_submodules: bool,
}

#[derive(Default)]
pub struct Trail {
    /// The scope inside each folder that was listed, by the fingerprint of its path.
    scopes: HashMap<u64, Scope>,
    pub(super) asides: Vec<Arc<[Aside]>>,
    pub(super) spans: Vec<Span>,
    /// A cache has no span with one of these in it.
    pub(super) work_trees: Vec<WorkTree>,
}

impl Trail {
    pub fn add(&mut self, folder: &[u8], footprint: Footprint) {
        let Footprint { scope, asides, spans, repository, has_submodules } = footprint;
        self.scopes.extend(scope.map(|scope| (fingerprint(folder), scope)));
        self.asides.extend(asides);
        self.spans.extend(spans);
        let work_tree = |repository| WorkTree { top: folder.into(), repository, has_submodules };
        self.work_trees.extend(repository.map(work_tree));
    }

    /// None unless the folder was listed.
    pub(super) fn scope_in(&self, folder: &[u8]) -> Option<&Scope> {
        self.scopes.get(&fingerprint(folder))
    }
}
