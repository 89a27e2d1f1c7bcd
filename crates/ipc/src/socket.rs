//! Connects to a Unix socket. No call on it waits without limit.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use socket2::{Domain, SockAddr, Socket, Type};

/// Returns the stream and its descriptor. `patience` limits the connecting, and each read and write.
pub fn connect(address: &Path, patience: Duration) -> io::Result<(UnixStream, i32)> {
    // `UnixStream::connect` would wait for ever once a frozen host's backlog is full.
    let socket = Socket::new(Domain::UNIX, Type::STREAM, None)?;
    socket.set_write_timeout(Some(patience))?;
    socket.set_read_timeout(Some(patience))?;
    socket.connect(&SockAddr::unix(address)?)?;
    let descriptor = socket.as_raw_fd();
    Ok((OwnedFd::from(socket).into(), descriptor))
}
