//! What an open file is, and when it changed.

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;

use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, FILE_ATTRIBUTE_DIRECTORY, FILE_ATTRIBUTE_REPARSE_POINT,
    FILE_ATTRIBUTE_TAG_INFO, FILE_BASIC_INFO, FILE_INFO_BY_HANDLE_CLASS, FileAttributeTagInfo,
    FileBasicInfo, GetFileInformationByHandle, GetFileInformationByHandleEx,
};

use super::{Kind, Stat};

/// The bit of a reparse tag that marks a stand-in for another path: a symlink, junction or mount point.
const NAME_SURROGATE: u32 = 1 << 29;
/// The tags of an app alias, and of a Unix socket, FIFO, character device and block device.
const SPECIAL_TAGS: [u32; 5] = [0x8000_001B, 0x8000_0023, 0x8000_0024, 0x8000_0025, 0x8000_0026];
/// Windows counts in ticks of 100 ns from 1601.
const TICKS_BEFORE_1970: i128 = 116_444_736_000_000_000;

/// Reparse points that only say where the data is kept, such as cloud placeholders, are ordinary entries.
pub fn kind_of(attributes: u32, tag: u32) -> Kind {
    let is_reparse_point = attributes & FILE_ATTRIBUTE_REPARSE_POINT != 0;
    // One whose tag the file system does not tell could lead anywhere.
    if is_reparse_point && (tag == 0 || tag & NAME_SURROGATE != 0) {
        Kind::Symlink
    } else if is_reparse_point && SPECIAL_TAGS.contains(&tag) {
        Kind::Special
    } else if attributes & FILE_ATTRIBUTE_DIRECTORY != 0 {
        Kind::Directory
    } else {
        Kind::File
    }
}

pub fn stat(file: &File) -> io::Result<Stat> {
    let mut info = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and `info` is what the call fills.
    if unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut info) } == 0 {
        return Err(io::Error::last_os_error());
    }
    let (basic, tag) = basic_and_tag(file)?;
    let join = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let time = |ticks: i64| (i128::from(ticks) - TICKS_BEFORE_1970) * 100;
    Ok(Stat {
        kind: kind_of(basic.FileAttributes, tag),
        size: join(info.nFileSizeHigh, info.nFileSizeLow),
        links: info.nNumberOfLinks.into(),
        device: info.dwVolumeSerialNumber.into(),
        inode: join(info.nFileIndexHigh, info.nFileIndexLow),
        modified: time(basic.LastWriteTime),
        // FAT keeps no change time.
        changed: time(if basic.ChangeTime == 0 { basic.LastWriteTime } else { basic.ChangeTime }),
    })
}

/// The attributes and times, and the reparse tag or 0. FAT would refuse the question about the tag.
pub fn basic_and_tag(file: &File) -> io::Result<(FILE_BASIC_INFO, u32)> {
    // SAFETY: the class goes with the type.
    let basic: FILE_BASIC_INFO = unsafe { query(file, FileBasicInfo)? };
    if basic.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT == 0 {
        return Ok((basic, 0));
    }
    // SAFETY: the class goes with the type.
    let tagged: FILE_ATTRIBUTE_TAG_INFO = unsafe { query(file, FileAttributeTagInfo)? };
    Ok((basic, tagged.ReparseTag))
}

/// # Safety
///
/// `Info` must be the structure that `class` fills.
unsafe fn query<Info: Default>(file: &File, class: FILE_INFO_BY_HANDLE_CLASS) -> io::Result<Info> {
    let mut info = Info::default();
    let (place, size) = ((&raw mut info).cast(), size_of::<Info>() as u32);
    // SAFETY: the handle is open, and `place` has room for `size` bytes.
    match unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), class, place, size) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(info),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_reparse_point_that_names_another_path_is_a_link() {
        let (file, folder) = (FILE_ATTRIBUTE_REPARSE_POINT, FILE_ATTRIBUTE_DIRECTORY);
        let (symlink, junction, wsl_symlink) = (0xA000_000C, 0xA000_0003, 0xA000_001D);
        let (cloud, deduplicated, socket) = (0x9000_301A, 0x8000_0013, 0x8000_0023);
        for tag in [symlink, junction, wsl_symlink, 0] {
            assert_eq!(kind_of(file, tag), Kind::Symlink);
            assert_eq!(kind_of(file | folder, tag), Kind::Symlink);
        }
        assert_eq!(kind_of(file, cloud), Kind::File);
        assert_eq!(kind_of(file | folder, cloud), Kind::Directory);
        assert_eq!(kind_of(file, deduplicated), Kind::File);
        assert_eq!(kind_of(file, socket), Kind::Special);
        // Without the attribute, a listing's field is the size of the extended attributes.
        assert_eq!(kind_of(folder, symlink), Kind::Directory);
    }
}
