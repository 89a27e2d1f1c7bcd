//! Lists a directory through its handle, many entries a call.

use std::ffi::OsString;
use std::fs::File;
use std::mem::offset_of;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::AsRawHandle;
use std::{io, ptr};

use windows_sys::Wdk::Storage::FileSystem::{
    FILE_FULL_DIR_INFORMATION as Record, FileFullDirectoryInformation, NtQueryDirectoryFile,
};
use windows_sys::Win32::Foundation::{STATUS_NO_MORE_FILES, STATUS_NO_SUCH_FILE};
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;

use super::Kind;
use super::open::check;
use super::status::kind_of;

/// Records as UTF-16 units, the smallest of their fields.
#[repr(align(8))]
struct Records([u16; 16 << 10]);

pub fn list(dir: &File, mut visit: impl FnMut(&[u8], Kind) -> bool) -> io::Result<()> {
    let mut records = Records([0; _]);
    while read_more(dir, &mut records)? {
        let mut record = &records.0[..];
        loop {
            let field = |at: usize| u32::from(record[at / 2]) | u32::from(record[at / 2 + 1]) << 16;
            let units = field(offset_of!(Record, FileNameLength)) as usize / 2;
            let name = OsString::from_wide(&record[offset_of!(Record, FileName) / 2..][..units]);
            // For a reparse point, `EaSize` holds the tag.
            let tag = field(offset_of!(Record, EaSize));
            let kind = kind_of(field(offset_of!(Record, FileAttributes)), tag);
            if name != "." && name != ".." && !visit(name.as_encoded_bytes(), kind) {
                return Ok(());
            }
            match field(offset_of!(Record, NextEntryOffset)) as usize {
                0 => break,
                next => record = &record[next / 2..],
            }
        }
    }
    Ok(())
}

/// False once there are no more.
fn read_more(dir: &File, records: &mut Records) -> io::Result<bool> {
    // SAFETY: the buffer is aligned and as long as stated. The handle is synchronous, so the system is
    // done with every pointer when the call returns.
    let status = unsafe {
        NtQueryDirectoryFile(
            dir.as_raw_handle(),
            ptr::null_mut(),
            None,
            ptr::null(),
            &mut IO_STATUS_BLOCK::default(),
            records.0.as_mut_ptr().cast(),
            size_of::<Records>() as u32,
            FileFullDirectoryInformation,
            0,
            ptr::null(),
            0,
        )
    };
    match status {
        // The root of an empty volume has not even `.`, and gives the second.
        STATUS_NO_MORE_FILES | STATUS_NO_SUCH_FILE => Ok(false),
        status => check(status).map(|()| true),
    }
}
