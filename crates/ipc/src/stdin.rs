//! What is on standard input. Looking consumes nothing.

#[derive(Clone, Copy, PartialEq)]
pub enum StdinState {
    /// A terminal, a device, an empty file, or a socket that has ended.
    None,
    Data,
    /// A pipe or a socket with nothing in it.
    Silent,
    /// Silent so far, but its writer is alive, and may be slower to start than the launcher.
    Pending,
}

impl StdinState {
    /// For a caller that has waited as long as it will.
    pub fn settled(self) -> StdinState {
        if self == StdinState::Pending { StdinState::Silent } else { self }
    }

    pub fn name(self) -> &'static str {
        match self {
            StdinState::None => "none",
            StdinState::Data => "data",
            StdinState::Silent => "silent",
            StdinState::Pending => "pending",
        }
    }
}

/// Waits up to `patience_ms` while it is pending.
#[cfg(unix)]
pub fn stdin_state(patience_ms: i32) -> StdinState {
    let mut waiting: libc::c_int = 0;
    let mut polled = libc::pollfd { fd: 0, events: libc::POLLIN, revents: 0 };
    // SAFETY: each call gets a pointer to the plain struct or integer that it fills in.
    let kind = unsafe {
        let mut status: libc::stat = std::mem::zeroed();
        libc::fstat(0, &mut status);
        let kind = status.st_mode & libc::S_IFMT;
        if ![libc::S_IFREG, libc::S_IFIFO, libc::S_IFSOCK].contains(&kind) {
            return StdinState::None;
        }
        // In this order, a stream that is ready and holds nothing has ended.
        libc::poll(&mut polled, 1, patience_ms);
        libc::ioctl(0, libc::FIONREAD, &mut waiting);
        kind
    };
    match (kind, polled.revents != 0) {
        _ if waiting != 0 => StdinState::Data,
        (libc::S_IFIFO | libc::S_IFSOCK, false) => StdinState::Pending,
        (libc::S_IFIFO, true) => StdinState::Silent,
        _ => StdinState::None,
    }
}

#[cfg(windows)]
pub fn stdin_state(_patience_ms: i32) -> StdinState {
    use std::fs::File;
    use std::os::windows::io::{AsHandle, AsRawHandle};
    use std::ptr::null_mut;

    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
    use windows_sys::Win32::System::Pipes::PeekNamedPipe;

    let Ok(input) = std::io::stdin().as_handle().try_clone_to_owned().map(File::from) else {
        return StdinState::None;
    };
    let (handle, mut waiting) = (input.as_raw_handle(), 0);
    // SAFETY: the handle is open, and with no buffer the peek writes only the count.
    unsafe {
        match GetFileType(handle) {
            FILE_TYPE_DISK if input.metadata().is_ok_and(|file| file.len() > 0) => StdinState::Data,
            FILE_TYPE_PIPE
                if PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut waiting, null_mut())
                    != 0 =>
            {
                if waiting > 0 {
                    StdinState::Data
                } else {
                    StdinState::Silent
                }
            }
            _ => StdinState::None,
        }
    }
}

#[cfg(not(any(unix, windows)))]
pub fn stdin_state(_patience_ms: i32) -> StdinState {
    StdinState::None
}
