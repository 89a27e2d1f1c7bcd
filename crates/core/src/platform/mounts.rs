//! What is mounted where.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

/// The paths below `folder` that a device is mounted over, as a sandbox does with `/dev/null` to hide a file or to
/// keep its name from being used. A listing still gives them as regular files.
pub fn masked_files(folder: &Path) -> Vec<PathBuf> {
    let table = cfg!(target_os = "linux").then(|| std::fs::read("/proc/self/mountinfo").ok());
    let table = table.flatten().unwrap_or_default();
    let points = table.lines().filter_map(|mount| mount.split_str(" ").nth(4)).map(|point| {
        let point = point.replace(r"\040", " ").replace(r"\011", "\t").replace(r"\012", "\n");
        point.replace(r"\134", r"\").to_path_lossy().into_owned()
    });
    let is_special = |path: &Path| path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    points.filter(|point| point.starts_with(folder) && is_special(point)).collect()
}
