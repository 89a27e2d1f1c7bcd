//! Reads a socket's option.

use std::{io, mem};

/// # Safety
/// `T` must be plain data, for which any bytes are a valid value.
pub unsafe fn socket_option<T>(socket: i32, level: i32, name: i32) -> io::Result<T> {
    let mut length = size_of::<T>() as libc::socklen_t;
    // SAFETY: any bytes are a valid `T`, and the kernel writes at most `length` of them.
    unsafe {
        let mut value: T = mem::zeroed();
        match libc::getsockopt(socket, level, name, (&raw mut value).cast(), &mut length) {
            0 => Ok(value),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
