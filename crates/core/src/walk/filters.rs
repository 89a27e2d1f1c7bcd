//! The caller's ways to narrow the file set: globs, types and hidden entries.

use std::collections::BTreeMap;
use std::path::Path;

use bstr::ByteSlice;
use ignore::overrides::{Override, OverrideBuilder};
use ignore::types::{Types, TypesBuilder};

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
    globs: Override,
    types: Types,
    hidden: bool,
    /// Folders, one of which holds each file that a glob selects. None if it could lie anywhere.
    starts: Option<Vec<String>>,
    /// Equal for filters that drop the same folders. None if they drop none.
    pub folder_print: Option<u64>,
}

impl Filters {
    pub fn new(selection: &Selection, site: &Site) -> Result<Filters> {
        let invalid = |error: ignore::Error| Error::usage(error.to_string());
        let (mut globs, mut starts) = (OverrideBuilder::new("."), Vec::new());
        for glob in &selection.globs {
            let (sign, glob) = glob.split_at(usize::from(glob.starts_with('!')));
            // People write `./src/**` for what rules spell `/src/**`, and `#*` is no comment here.
            let glob = glob.strip_prefix('.').filter(|rest| rest.starts_with('/')).unwrap_or(glob);
            let escape = if glob.starts_with('#') { "\\" } else { "" };
            globs.add(&format!("{sign}{escape}{glob}")).map_err(invalid)?;
            starts.extend(sign.is_empty().then(|| literal_folder(glob)));
        }
        let starts = starts.into_iter().collect::<Option<Vec<_>>>().filter(|it| !it.is_empty());
        let mut types = TypesBuilder::new();
        if selection.types.len() + selection.types_not.len() > 0 {
            types.add_defaults();
        }

        selection.types.iter().for_each(|name| _ = types.select(name));
        selection.types_not.iter().for_each(|name| _ = types.negate(name));
        let (globs, types) =
            (globs.build().map_err(invalid)?, build_types(types).map_err(invalid)?);
        let drops_folders = !selection.hidden || globs.num_ignores() > 0 || starts.is_some();
        let folder_print = drops_folders
            .then(|| fingerprint((&selection.globs, selection.hidden, &site.working_folder)));
        Ok(Filters { globs, types, hidden: selection.hidden, starts, folder_print })
    }

    pub fn can_drop_folders(&self) -> bool {
        self.folder_print.is_some()
    }

    pub fn can_drop_files(&self) -> bool {
        !self.hidden || !self.globs.is_empty() || !self.types.is_empty()
    }

    /// `path` is relative to the working directory.
    pub fn keep(&self, path: &str, name: &[u8], is_folder: bool) -> bool {
        (self.hidden || !name.starts_with(b"."))
            && !self.types.matched(name.to_path_lossy(), is_folder).is_ignore()
            && (!is_folder || self.may_lead_to_start(path))
            && !self.globs.matched(Path::new(path), is_folder).is_ignore()
    }

    fn may_lead_to_start(&self, folder: &str) -> bool {
        let is_related = |start: &String| {
            Path::new(start).starts_with(folder) || Path::new(folder).starts_with(start)
        };
        let is_above = folder == "." || folder.starts_with("..");
        is_above || self.starts.as_ref().is_none_or(|starts| starts.iter().any(is_related))
    }
}

/// The folder that a glob such as `src/lib/*.ts` spells out at its start.
fn literal_folder(glob: &str) -> Option<String> {
    let glob = glob.trim_end().trim_end_matches('/');
    let literal = &glob[..glob.find(['*', '?', '[', '{', '\\']).unwrap_or(glob.len())];
    let folder = literal[..literal.rfind('/')?].trim_start_matches('/');
    (!folder.is_empty()).then(|| folder.to_owned())
}
