//! Finds the stored spelling of a path that names nothing as it was typed.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;
use parking_lot::Mutex;

use crate::base::lookalike::plain_spelling;
use crate::platform::{link_metadata, real_path};

/// For each folder that was looked into, its names that are not ASCII, by their plain spelling. A call may
/// name thousands of missing paths in one large folder.
#[derive(Default)]
pub struct Respeller(Mutex<HashMap<PathBuf, HashMap<String, OsString>>>);

impl Respeller {
    /// It lists only folders inside `boundary` or on the way to it.
    pub fn stored_path(&self, typed: &Path, boundary: &Path) -> Option<PathBuf> {
        let existing = typed.ancestors().find(|path| link_metadata(path).is_ok())?;
        let mut path = existing.to_owned();
        for component in typed.strip_prefix(existing).ok()?.components() {
            match component {
                Component::Normal(name) if link_metadata(&path.join(name)).is_err() => {
                    let folder = real_path(&path).ok();
                    let folder =
                        folder.filter(|it| it.starts_with(boundary) || boundary.starts_with(it));
                    path.push(self.stored_name(folder?, name)?);
                }
                other => path.push(other),
            }
        }
        Some(path)
    }

    fn stored_name(&self, folder: PathBuf, typed: &OsStr) -> Option<OsString> {
        let plain = plain_spelling(typed.to_str()?);
        if !matches!(&*plain, "" | "." | "..") && link_metadata(&folder.join(&*plain)).is_ok() {
            return Some(plain.into_owned().into());
        }
        self.0.lock().entry(folder).or_insert_with_key(|it| names_in(it)).get(&*plain).cloned()
    }
}

fn names_in(folder: &Path) -> HashMap<String, OsString> {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let unusual = names.filter(|name| !name.is_ascii());
    unusual.filter_map(|name| Some((plain_spelling(name.to_str()?).into_owned(), name))).collect()
}
