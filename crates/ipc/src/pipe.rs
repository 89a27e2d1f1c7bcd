//! Connects to a named pipe. Windows checks the client itself: the pipe's default access list lets only the
//! host's own user write to it, and no token that is restricted, in an AppContainer or of lower integrity.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

const ERROR_PIPE_BUSY: i32 = 231;

/// Waits, for at most `patience`, while each instance of the pipe has a client. A pipe has no descriptor.
pub fn connect(address: &Path, patience: Duration) -> io::Result<(File, i32)> {
    let started = Instant::now();
    loop {
        match File::options().read(true).write(true).open(address) {
            Err(error)
                if error.raw_os_error() == Some(ERROR_PIPE_BUSY)
                    && started.elapsed() < patience =>
            {
                thread::sleep(Duration::from_millis(2))
            }
            opened => return Ok((opened?, -1)),
        }
    }
}

pub fn check_host(_socket: i32) -> io::Result<String> {
    Ok(String::new())
}

pub fn check_client(_socket: i32) -> io::Result<String> {
    Ok(String::new())
}
