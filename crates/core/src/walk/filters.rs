//! The caller's ways to narrow the file set: globs, types and hidden entries.

use std::collections::BTreeMap;

use bstr::ByteSlice;
use ignore::types::{Types, TypesBuilder};

use super::globs::Globs;
use super::targets::Target;
use crate::base::error::{Error, Result};
use crate::base::request::Selection;
use crate::base::stamp::fingerprint;
use crate::tree::Site;

/// ripgrep's file types, with their globs.
pub fn file_types() -> BTreeMap<String, Vec<String>> {
    let definitions = TypesBuilder::new().add_defaults().definitions();
    definitions.iter().map(|it| (it.name().to_owned(), it.globs().to_vec())).collect()
}

/// People write `rs` or `tsx` for a type, so the extension of a known type stands for the files that have it.
fn build_types(mut types: TypesBuilder) -> Result<Types, ignore::Error> {
    let built = types.build();
    if let Err(ignore::Error::UnrecognizedFileType(name)) = &built {
        let glob = format!("*.{name}");
        let is_known = types.definitions().iter().any(|it| it.globs().contains(&glob));
        if is_known && types.add(name, &glob).is_ok() {
            return build_types(types);
        }
    }
    built
}

pub struct Filters {
    globs: Globs,
    types: Types,
    hidden: bool,
    /// Equal for filters that drop the same folders. None if they drop none.
    pub folder_print: Option<u64>,
}

impl Filters {
    pub fn new(selection: &Selection, site: &Site, targets: &Target) -> Result<Filters> {
        let globs = Globs::new(&selection.globs, site, targets)?;
        let mut types = TypesBuilder::new();
        if selection.types.len() + selection.types_not.len() > 0 {
            types.add_defaults();
        }
        selection.types.iter().for_each(|name| _ = types.select(name));
        selection.types_not.iter().for_each(|name| _ = types.negate(name));
        let types = build_types(types).map_err(|error| Error::usage(error.to_string()))?;
        let drops_folders = !selection.hidden || globs.folder_print.is_some();
        let folder_print =
            drops_folders.then(|| fingerprint((globs.folder_print, selection.hidden)));
        Ok(Filters { globs, types, hidden: selection.hidden, folder_print })
    }

    pub fn can_drop_folders(&self) -> bool {
        self.folder_print.is_some()
    }

    pub fn can_drop_files(&self) -> bool {
        !self.hidden || !self.globs.is_empty() || !self.types.is_empty()
    }

    pub fn keep(&self, site: &Site, path: &[u8], name: &[u8], is_folder: bool) -> bool {
        (self.hidden || !name.starts_with(b"."))
            && !self.types.matched(name.to_path_lossy(), is_folder).is_ignore()
            && self.globs.keep(site, path, is_folder)
    }
}
