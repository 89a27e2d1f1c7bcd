//! Compares two processes by their credentials. Seatbelt profiles cannot be compared, so neither may have one.

use std::ffi::{c_char, c_int, c_void};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::{io, mem, process, ptr};

use super::option::socket_option;

/// No proof is needed, since the kernel tells each side all about the other.
pub fn check_peer(socket: i32) -> io::Result<String> {
    // SAFETY: a pid is an integer.
    let peer = unsafe { socket_option(socket, libc::SOL_LOCAL, libc::LOCAL_PEERPID)? };
    if is_sandboxed(peer) || is_sandboxed(process::id() as libc::pid_t) {
        return Err(io::Error::other("one of the two runs in a sandbox"));
    }
    // The other end of a pair is this process.
    let (own, _other_end) = UnixStream::pair()?;
    if credentials_behind(socket)? != credentials_behind(own.as_raw_fd())? {
        return Err(io::Error::other("it has other ids or groups"));
    }
    Ok(String::new())
}

fn credentials_behind(socket: i32) -> io::Result<(libc::uid_t, Vec<libc::gid_t>)> {
    // SAFETY: a `xucred` holds only integers.
    let peer: libc::xucred =
        unsafe { socket_option(socket, libc::SOL_LOCAL, libc::LOCAL_PEERCRED)? };
    let mut groups: Vec<_> = peer.cr_groups.into_iter().take(peer.cr_ngroups as usize).collect();
    groups.sort_unstable();
    Ok((peer.cr_uid, groups))
}

/// `sandbox_check` is in no public header, so it is looked up. Without it, any process may be sandboxed.
fn is_sandboxed(pid: libc::pid_t) -> bool {
    type SandboxCheck = unsafe extern "C" fn(libc::pid_t, *const c_char, c_int, ...) -> c_int;
    // SAFETY: the name ends in NUL, and the function has had this signature since it was added. With no
    // operation and no filter, it reads no further argument and tells whether the process has a profile.
    unsafe {
        let symbol = libc::dlsym(libc::RTLD_DEFAULT, c"sandbox_check".as_ptr());
        symbol.is_null()
            || mem::transmute::<*mut c_void, SandboxCheck>(symbol)(pid, ptr::null(), 0) != 0
    }
}
