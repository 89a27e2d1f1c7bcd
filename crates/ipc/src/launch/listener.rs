//! Takes launchers' requests on a thread of its own, which lasts as long as the process.

use std::io::{self, ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::reply::Reply;
use crate::peer::check_client;

/// A launcher that takes longer to say what it wants gets a thread to itself.
const PROMPT: Duration = Duration::from_millis(5);
const SLOWEST: Duration = Duration::from_secs(10);
const MAX_REQUEST_BYTES: u32 = 64 << 20;

pub struct Launch {
    pub request: String,
    /// From `check_client`.
    pub expected_proof: io::Result<String>,
    pub reply: Reply,
}

pub fn listen(address: &Path, serve: impl Fn(Launch) + Send + Sync + 'static) -> io::Result<()> {
    let (listener, serve) = (UnixListener::bind(address)?, Arc::new(serve));
    let accept = move || {
        for launcher in listener.incoming() {
            // Descriptors have run out. The launcher waits in the backlog, or gives up and scans.
            let Ok(launcher) = launcher else {
                thread::sleep(PROMPT);
                continue;
            };
            // The launcher is making the same check just now, before it says anything.
            let expected_proof = check_client(launcher.as_raw_fd());
            let mut request = Vec::with_capacity(16 << 10);
            match read_request(&launcher, &mut request, PROMPT) {
                Ok(()) => serve(to_launch(launcher, &request, expected_proof)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    let serve = serve.clone();
                    _ = thread::Builder::new().spawn(move || {
                        if read_request(&launcher, &mut request, SLOWEST).is_ok() {
                            serve(to_launch(launcher, &request, expected_proof));
                        }
                    });
                }
                Err(_) => {}
            }
        }
    };
    thread::Builder::new().name("launchers".into()).spawn(accept).map(drop)
}

/// Adds to `request` until it is whole. After a time-out it can be called again.
fn read_request(
    launcher: &UnixStream,
    request: &mut Vec<u8>,
    patience: Duration,
) -> io::Result<()> {
    launcher.set_read_timeout(Some(patience))?;
    let fill = |request: &mut Vec<u8>, size: usize| {
        launcher.take(size.saturating_sub(request.len()) as u64).read_to_end(request)?;
        if request.len() < size { Err(io::Error::from(ErrorKind::UnexpectedEof)) } else { Ok(()) }
    };
    fill(request, 4)?;
    match u32::from_le_bytes([request[0], request[1], request[2], request[3]]) {
        length @ ..=MAX_REQUEST_BYTES => fill(request, 4 + length as usize),
        _ => Err(ErrorKind::InvalidData.into()),
    }
}

fn to_launch(launcher: UnixStream, request: &[u8], expected_proof: io::Result<String>) -> Launch {
    Launch {
        // As Node decodes its own arguments.
        request: String::from_utf8_lossy(&request[4..]).into_owned(),
        expected_proof,
        reply: Reply::new(launcher),
    }
}
