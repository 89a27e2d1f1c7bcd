//! What all steps of one walk share.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::anchor::Anchor;
use super::cache::{Cache, Span};
use super::filters::Filters;
use super::scope::Scope;
use super::step::{FolderStep, Step};
use super::targets::Target;
use crate::base::error::Result;
use crate::base::request::Selection;
use crate::exec::Deadline;
use crate::tree::Site;

pub struct Walker<'a> {
    pub(super) site: &'a Site,
    pub(super) selection: &'a Selection,
    pub(super) filters: &'a Filters,
    pub(super) deadline: &'a Deadline,
    pub(super) cache: Option<&'a dyn Cache>,
    /// Their paths, where they lie inside the boundary.
    pub(super) pattern_file: Option<Vec<u8>>,
    pub(super) paths_file: Option<Vec<u8>>,
    pub(super) selected_any_file: AtomicBool,
    /// Those that were met before the filters had kept any file.
    pub(super) early_spans: Mutex<Vec<Span>>,
    /// No file will be opened, so each costs little and steps hold more of them.
    pub wants_names_only: bool,
    /// Says why each entry is left out, for which it lists every folder afresh.
    pub explains: bool,
}

impl<'a> Walker<'a> {
    pub fn new(
        site: &'a Site,
        selection: &'a Selection,
        filters: &'a Filters,
        deadline: &'a Deadline,
        cache: Option<&'a dyn Cache>,
    ) -> Walker<'a> {
        Walker {
            site,
            selection,
            filters,
            deadline,
            cache,
            pattern_file: selection.pattern_file.as_ref().and_then(|path| site.inside(path)),
            paths_file: selection.paths_file.as_ref().and_then(|path| site.inside(path)),
            selected_any_file: AtomicBool::new(false),
            early_spans: Mutex::default(),
            wants_names_only: false,
            explains: false,
        }
    }

    pub fn first_step(&self, targets: &'a Target) -> Result<Step<'a>> {
        Ok(Step::Folder(FolderStep {
            path: Vec::new(),
            anchor: Anchor::boundary(self.site.open_boundary()?),
            scope: Scope::outermost(self.selection.ignore),
            depth: targets.named.map(|_| 0),
            target: Some(targets),
            cached: None,
        }))
    }

    /// Whether the filters keep any file at all, once the walk is over. An empty answer says so.
    pub fn selected_any_file(&self) -> bool {
        let is_selected = |id| {
            let Some((folder, name, _)) = self.cache.map(|cache| cache.file_in_span(id)) else {
                return false;
            };
            self.filters.keep(self.site, &[folder, name].concat(), name, false)
        };
        self.selected_any_file.load(Relaxed)
            || self.early_spans.lock().iter().flat_map(|span| span.files.clone()).any(is_selected)
    }

    /// Whether the entries of a folder at this depth are wanted.
    pub(super) fn reaches(&self, depth: Option<u64>) -> bool {
        depth.is_some_and(|depth| self.selection.max_depth.is_none_or(|limit| depth < limit))
    }
}
