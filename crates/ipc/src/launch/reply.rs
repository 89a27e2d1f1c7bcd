//! Sends the answer to a launcher, and never waits for it to read.

use std::io::{ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{self, Sender};
use std::{mem, thread};

use super::record::{AWAIT_STDIN, DECLINED, EXIT, STDERR, STDOUT};

const FLUSH_AT: usize = 32 << 10;

pub struct Reply {
    route: Route,
    pending: Vec<u8>,
    has_stdout: bool,
    is_committed: bool,
}

enum Route {
    Direct(UnixStream),
    /// The socket was full, so a thread does the writing. It also lets a long answer leave while it is rendered.
    Queued(Sender<Vec<u8>>),
    Closed,
}

impl Reply {
    pub(super) fn new(launcher: UnixStream) -> Reply {
        let route =
            launcher.set_nonblocking(true).map_or(Route::Closed, |()| Route::Direct(launcher));
        Reply { route, pending: Vec::new(), has_stdout: false, is_committed: false }
    }

    /// `stream` is `STDOUT` or `STDERR`.
    pub fn write(&mut self, stream: u8, bytes: &[u8]) {
        self.has_stdout |= stream == STDOUT && !bytes.is_empty();
        self.push(stream, bytes.len() as u32);
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= FLUSH_AT {
            self.flush();
        }
    }

    /// Sends what there is, as a sign of life. Returns whether the launcher is still there.
    pub fn beat(&mut self) -> bool {
        self.push(STDERR, 0);
        self.flush();
        !matches!(self.route, Route::Closed)
    }

    pub fn exit(&mut self, code: u32) {
        self.end(EXIT, code);
    }

    /// Leaves the command to the Node program, or with `await_stdin` to a second request. Returns false if it is
    /// too late, as some of stdout has left.
    pub fn decline(&mut self, await_stdin: bool) -> bool {
        let is_in_time = !self.is_committed;
        if is_in_time {
            self.pending.clear();
            self.end(if await_stdin { AWAIT_STDIN } else { DECLINED }, 0);
        }
        is_in_time
    }

    fn end(&mut self, kind: u8, number: u32) {
        self.push(kind, number);
        self.flush();
        self.route = Route::Closed;
    }

    fn push(&mut self, kind: u8, number: u32) {
        self.pending.push(kind);
        self.pending.extend(number.to_le_bytes());
    }

    fn flush(&mut self) {
        self.is_committed = self.has_stdout;
        let bytes = mem::take(&mut self.pending);
        self.route = match mem::replace(&mut self.route, Route::Closed) {
            Route::Direct(mut launcher) => match launcher.write(&bytes) {
                Ok(written) if written == bytes.len() => Route::Direct(launcher),
                Ok(written) => queue(launcher, bytes[written..].to_vec()),
                Err(error) if error.kind() == ErrorKind::WouldBlock => queue(launcher, bytes),
                Err(_) => Route::Closed,
            },
            Route::Queued(queue) => {
                queue.send(bytes).map_or(Route::Closed, |()| Route::Queued(queue))
            }
            Route::Closed => Route::Closed,
        };
    }
}

fn queue(mut launcher: UnixStream, first: Vec<u8>) -> Route {
    let (queue, queued) = mpsc::channel();
    let write = move || {
        launcher.set_nonblocking(false)?;
        [first].into_iter().chain(queued).try_for_each(|bytes| launcher.write_all(&bytes))
    };
    thread::Builder::new().spawn(write).map_or(Route::Closed, |_| Route::Queued(queue))
}
