//! Reading the small files that say which others are searched.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::platform::{self, Kind, Stat};

const MAX_BYTES: u64 = 100 << 20;

/// None for what git does without too: a file that is missing, forbidden, not regular or huge. Any other
/// failure is an error, since going on would give the wrong file set.
pub fn rule_file(opened: io::Result<File>) -> io::Result<Option<(Vec<u8>, Stat)>> {
    let file = match opened {
        Err(error)
            if platform::is_swapped(&error) || error.kind() == ErrorKind::PermissionDenied =>
        {
            return Ok(None);
        }
        opened => opened?,
    };
    let stat = platform::stat(&file)?;
    if stat.kind != Kind::File || stat.size > MAX_BYTES {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(stat.size as usize);
    file.take(stat.size).read_to_end(&mut bytes)?;
    Ok(Some((bytes, stat)))
}

/// Empty if there is none. Unlike the files that are searched, git's own may lie anywhere and be links.
pub fn read_git_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = if path.is_file() { rule_file(File::open(path))? } else { None };
    Ok(file.map(|(bytes, _)| bytes).unwrap_or_default())
}
