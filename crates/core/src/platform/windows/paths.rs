//! Keeps a path from naming anything but a file: a device, a pipe or an alternate data stream.

use std::ffi::OsString;
use std::fs::Metadata;
use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

/// The absolute path without links or short names, in the spelling that listings give. It has no `\\?\`,
/// so that it compares with the paths that Node and git write.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = verbatim(path)?.canonicalize()?;
    // Respelling drops an ending that only a folder may have.
    if matches!(path.as_os_str().as_encoded_bytes(), [.., b'/' | b'\\'] | [.., b'/' | b'\\', b'.'])
        && !real.is_dir()
    {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    respell(&real, "", r"\\")
}

/// Describes an absolute path itself, not what it links to.
pub fn link_metadata(path: &Path) -> io::Result<Metadata> {
    verbatim(path)?.symlink_metadata()
}

/// Whether merely looking `path` up would log on to a network share that `root` is not on.
pub fn is_on_another_share(path: &Path, root: &Path) -> bool {
    let top = |path: &Path| Some(verbatim(path).ok()?.components().next()?.as_os_str().to_owned());
    let is_share = matches!(path.components().next(), Some(Component::Prefix(prefix))
        if matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)));
    is_share && top(path) != top(root)
}

/// The spelling that Windows takes literally: of any length, and with `con` a file, not the console.
pub fn verbatim(path: &Path) -> io::Result<PathBuf> {
    if path.is_absolute() {
        respell(path, r"\\?\", r"\\?\UNC\")
    } else {
        // Such as `D:a`, which is relative to that drive's own working directory.
        verbatim(&std::path::absolute(path)?)
    }
}

fn respell(path: &Path, before_drive: &str, before_server: &str) -> io::Result<PathBuf> {
    let mut start = OsString::new();
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Prefix(prefix) => match prefix.kind() {
                Prefix::Disk(drive) | Prefix::VerbatimDisk(drive) => {
                    start.push(format!("{before_drive}{}:", char::from(drive)));
                }
                Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
                    start.extend([before_server.as_ref(), server, r"\".as_ref(), share]);
                    // Windows keeps these two names as they were typed.
                    start.make_ascii_uppercase();
                }
                Prefix::DeviceNS(_) | Prefix::Verbatim(_) => return Err(no_such_file()),
            },
            Component::RootDir | Component::CurDir => {}
            // Windows takes `..` by its spelling, before it follows any link.
            Component::ParentDir => _ = names.pop(),
            Component::Normal(name) if is_plain(name.as_encoded_bytes()) => names.push(name),
            Component::Normal(_) => return Err(no_such_file()),
        }
    }
    start.push(r"\");
    start.push(names.join(r"\".as_ref()));
    Ok(start.into())
}

/// A directory entry's name as UTF-16. `.` becomes the empty name, which opens the directory anew.
pub fn entry_name(mut name: &[u8]) -> io::Result<Vec<u16>> {
    let mut units = Vec::with_capacity(name.len());
    if name == b"." {
        return Ok(units);
    }
    if !is_plain(name) {
        return Err(no_such_file());
    }
    while let Some(chunk) = name.utf8_chunks().next() {
        units.extend(chunk.valid().encode_utf16());
        name = match name[chunk.valid().len()..] {
            [] => &[],
            // NTFS allows a lone surrogate, which a listing gives as these three bytes.
            [0xED, high @ 0xA0..=0xBF, low @ 0x80..=0xBF, ref rest @ ..] => {
                units.push(0xD000 | u16::from(high & 0x3F) << 6 | u16::from(low & 0x3F));
                rest
            }
            _ => return Err(no_such_file()),
        };
    }
    Ok(units)
}

/// A separator would pass through an unchecked folder, a colon names a stream, and the rest are wildcards.
fn is_plain(name: &[u8]) -> bool {
    !matches!(name, b"" | b"..") && !name.iter().any(|byte| b"/\\:\0*?<>\"".contains(byte))
}

fn no_such_file() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "not the name of a file")
}

#[cfg(test)]
mod tests {
    use std::os::windows::ffi::OsStringExt;

    use super::*;

    #[test]
    fn drives_and_shares_are_spelled_literally() {
        for (path, literal) in [
            (r"c:/a\b/../nul", r"\\?\C:\a\nul"),
            (r"C:\..\a.", r"\\?\C:\a."),
            (r"\\?\C:\", r"\\?\C:\"),
            (r"//server/share/a/../../b", r"\\?\UNC\SERVER\SHARE\b"),
        ] {
            assert_eq!(verbatim(path.as_ref()).unwrap().as_os_str(), literal);
        }
        let share = respell(r"\\?\UNC\server\share\a".as_ref(), "", r"\\").unwrap();
        assert_eq!(share.as_os_str(), r"\\SERVER\SHARE\a");
    }

    #[test]
    fn only_the_share_of_the_root_is_near() {
        let is_far = |path: &str, root: &str| is_on_another_share(path.as_ref(), root.as_ref());
        assert!(is_far(r"\\server\share\a", r"C:\a"));
        assert!(is_far(r"\\?\UNC\server\other\a", r"\\server\share\a"));
        assert!(!is_far("//Server/share/b", r"\\server\share\a"));
        assert!(!is_far(r"D:\a", r"\\server\share\a"));
    }

    #[test]
    fn devices_pipes_and_streams_are_not_files() {
        for path in [r"\\.\pipe\a", r"\\.\C:", r"\\?\GLOBALROOT\Device", r"C:\a.txt:hidden"] {
            assert!(verbatim(path.as_ref()).is_err(), "{path}");
        }
        for name in ["..", r"a\b", "a::$DATA", ""] {
            assert!(entry_name(name.as_bytes()).is_err(), "{name}");
        }
    }

    #[test]
    fn every_listed_name_converts_back() {
        let units = [0x61, 0xD800, 0xE9, 0xD83D, 0xDE00, 0xDFFF];
        assert_eq!(entry_name(OsString::from_wide(&units).as_encoded_bytes()).unwrap(), units);
    }
}
