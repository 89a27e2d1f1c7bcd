//! Paths inside the engine: bytes, relative to the boundary, with `/` between components. A folder's path
//! ends in `/`, but for the boundary's own, which is empty.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

/// Bytes that are not UTF-8 become `\xE9`, which keeps different names apart.
pub fn show_name(name: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(name) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text.push_str(chunk.valid());
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\x{byte:02X}"));
    }
    text.into()
}

/// All of `path` up to its last `/`.
pub fn folder_of(path: &[u8]) -> &[u8] {
    &path[..path.rfind_byte(b'/').map_or(0, |slash| slash + 1)]
}

pub fn name_of(path: &[u8]) -> &[u8] {
    &path[folder_of(path).len()..]
}

pub fn as_folder(mut path: Vec<u8>) -> Vec<u8> {
    if !path.is_empty() {
        path.push(b'/');
    }
    path
}

/// The system's form of a path inside `boundary`.
pub fn absolute_path(boundary: &Path, path: &[u8]) -> PathBuf {
    let mut absolute = boundary.to_owned();
    absolute.extend(path.split_str("/").filter(|name| !name.is_empty()).map(<[u8]>::to_path_lossy));
    absolute
}

pub fn relative_path(path: &Path, base: &Path) -> Option<Vec<u8>> {
    let names = path.strip_prefix(base).ok()?.iter().map(|name| name.as_encoded_bytes());
    Some(bstr::join("/", names))
}
