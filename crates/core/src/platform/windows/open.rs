//! Opens entries one name at a time, relative to their directory's handle. The kernel takes such a name
//! literally, so paths have no length limit, and `nul` or `a.` are files like any other.

use std::fs::File;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::{io, ptr};

use windows_sys::Wdk::Foundation::OBJECT_ATTRIBUTES;
use windows_sys::Wdk::Storage::FileSystem::{
    FILE_DIRECTORY_FILE, FILE_OPEN, FILE_OPEN_REPARSE_POINT, FILE_SYNCHRONOUS_IO_NONALERT,
    NtCreateFile,
};
use windows_sys::Win32::Foundation::{
    ERROR_DELETE_PENDING, ERROR_FILENAME_EXCED_RANGE, ERROR_STOPPED_ON_SYMLINK, NTSTATUS,
    OBJ_CASE_INSENSITIVE, RtlNtStatusToDosError, STATUS_DELETE_PENDING, UNICODE_STRING,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ATTRIBUTE_REPARSE_POINT, FILE_READ_ATTRIBUTES, FILE_READ_DATA, FILE_SHARE_DELETE,
    FILE_SHARE_READ, FILE_SHARE_WRITE, SYNCHRONIZE,
};
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;

use super::status::{basic_and_tag, kind_of, stat};
use super::{Kind, paths};

/// Opens `path` for reading. `options` are those of `NtCreateFile`, for the last component.
pub fn beneath(dir: &File, path: &[u8], options: u32) -> io::Result<File> {
    let mut names = path.split(|&byte| byte == b'/');
    let last = names.next_back().unwrap_or(path);
    let mut parent = None;
    for name in names {
        parent = Some(for_reading(parent.as_ref().unwrap_or(dir), name, FILE_DIRECTORY_FILE)?);
    }
    for_reading(parent.as_ref().unwrap_or(dir), last, options)
}

/// Opens the entry itself, with no access to its data, which works even while another program locks it.
pub fn for_stat(dir: &File, name: &[u8]) -> io::Result<File> {
    open(dir, name, 0, FILE_OPEN_REPARSE_POINT)
}

fn for_reading(dir: &File, name: &[u8], options: u32) -> io::Result<File> {
    let entry = open(dir, name, FILE_READ_DATA, options | FILE_OPEN_REPARSE_POINT)?;
    let (basic, tag) = basic_and_tag(&entry)?;
    let attributes = basic.FileAttributes;
    match kind_of(attributes, tag) {
        Kind::Symlink => Err(error(ERROR_STOPPED_ON_SYMLINK)),
        // A cloud placeholder or a deduplicated file gets its data from a driver, which the first open
        // went past. The second could follow a link swapped in meanwhile, so it must find the same file.
        Kind::File | Kind::Directory if attributes & FILE_ATTRIBUTE_REPARSE_POINT != 0 => {
            let served = open(dir, name, FILE_READ_DATA, options)?;
            let (first, second) = (stat(&entry)?, stat(&served)?);
            let is_same = (first.device, first.inode) == (second.device, second.inode);
            if is_same { Ok(served) } else { Err(error(ERROR_STOPPED_ON_SYMLINK)) }
        }
        _ => Ok(entry),
    }
}

fn open(dir: &File, name: &[u8], access: u32, options: u32) -> io::Result<File> {
    let mut name = paths::entry_name(name)?;
    let length =
        u16::try_from(size_of_val(&*name)).map_err(|_| error(ERROR_FILENAME_EXCED_RANGE))?;
    let name = UNICODE_STRING { Length: length, MaximumLength: length, Buffer: name.as_mut_ptr() };
    let object = OBJECT_ATTRIBUTES {
        Length: size_of::<OBJECT_ATTRIBUTES>() as u32,
        RootDirectory: dir.as_raw_handle(),
        ObjectName: &name,
        // As every Win32 open does. A directory that is marked case-sensitive overrides it.
        Attributes: OBJ_CASE_INSENSITIVE,
        ..Default::default()
    };
    let mut handle = ptr::null_mut();
    // SAFETY: each pointer is null or to a live value, and `name` gives its buffer's length in bytes.
    check(unsafe {
        NtCreateFile(
            &mut handle,
            access | FILE_READ_ATTRIBUTES | SYNCHRONIZE,
            &object,
            &mut IO_STATUS_BLOCK::default(),
            ptr::null(),
            0,
            // A search must never stop another program from writing, renaming or deleting.
            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
            FILE_OPEN,
            options | FILE_SYNCHRONOUS_IO_NONALERT,
            ptr::null(),
            0,
        )
    })?;
    // SAFETY: the call succeeded, so the handle is open, and nothing else owns it.
    Ok(unsafe { File::from_raw_handle(handle) })
}

pub fn check(status: NTSTATUS) -> io::Result<()> {
    match status {
        0.. => Ok(()),
        // The system's own translation is "access denied", which hides that the file is gone.
        STATUS_DELETE_PENDING => Err(error(ERROR_DELETE_PENDING)),
        // SAFETY: it only looks a number up.
        _ => Err(error(unsafe { RtlNtStatusToDosError(status) })),
    }
}

pub fn error(code: u32) -> io::Error {
    io::Error::from_raw_os_error(code.cast_signed())
}
