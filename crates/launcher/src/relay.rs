//! Hands the command to the host, and prints what comes back.
//!
//! Invariant: the Node program takes over only while standard output is untouched, so no row comes twice.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use repo_search_ipc::launch::{AWAIT_STDIN, DECLINED, EXIT, STDERR, STDOUT};
use repo_search_ipc::{StdinState, check_host, connect, stdin_state};

use crate::address::launcher_socket;
use crate::request::describe_process;

/// A working host speaks ten times as often.
const SILENCE: Duration = Duration::from_secs(1);
/// Once there is no way back, a host that is merely stalled is worth waiting for.
const SILENCE_IN_MID_ANSWER: Duration = Duration::from_secs(30);
/// The writer of a pipe gets as long to show itself as the Node program would have given it.
const NODE_START_MS: i32 = 30;

pub enum Outcome {
    Exited(i32),
    AwaitsStdin,
    /// `lost` is the time that went to a host which then died or hung.
    Unanswered {
        lost: Option<Duration>,
    },
    Failed(String),
}

pub fn run_in_host(args: &[&OsStr]) -> Outcome {
    match ask(args, stdin_state(0)) {
        Outcome::AwaitsStdin => ask(args, stdin_state(NODE_START_MS).settled()),
        outcome => outcome,
    }
}

fn ask(args: &[&OsStr], stdin: StdinState) -> Outcome {
    let started = Instant::now();
    let Ok(host) = submit(args, stdin) else { return Outcome::Unanswered { lost: None } };
    let mut printed = false;
    relay(&host, &mut printed).unwrap_or_else(|_| match printed {
        true => Outcome::Failed("the index host went away in mid-answer; run it again".into()),
        false => Outcome::Unanswered { lost: Some(started.elapsed()) },
    })
}

fn submit(args: &[&OsStr], stdin: StdinState) -> io::Result<UnixStream> {
    let (mut host, descriptor) = connect(&launcher_socket(), SILENCE)?;
    // The socket has taken the place of a standard stream that was closed.
    if descriptor <= STDERR.into() {
        return Err(ErrorKind::Unsupported.into());
    }
    host.write_all(&describe_process(args, stdin, &check_host(descriptor)?)?)?;
    Ok(host)
}

/// An error is the host's.
fn relay(host: &UnixStream, printed: &mut bool) -> io::Result<Outcome> {
    let mut answer = BufReader::with_capacity(64 << 10, host);
    loop {
        let mut head = [0; 5];
        answer.read_exact(&mut head)?;
        let [kind, number @ ..] = head;
        let mut left = u32::from_le_bytes(number) as usize;
        match kind {
            EXIT => return Ok(Outcome::Exited(left as i32)),
            DECLINED if !*printed => return Ok(Outcome::Unanswered { lost: None }),
            AWAIT_STDIN if !*printed => return Ok(Outcome::AwaitsStdin),
            STDOUT | STDERR => {}
            _ => return Err(ErrorKind::InvalidData.into()),
        }
        while left > 0 {
            let bytes = match answer.fill_buf() {
                Ok([]) => return Err(ErrorKind::UnexpectedEof.into()),
                // As after Ctrl-Z and `fg`.
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            let length = bytes.len().min(left);
            match print(kind.into(), &bytes[..length]) {
                Ok(()) => answer.consume(length),
                Err(error) => return Ok(after_failed_write(&error)),
            }
            left -= length;
            if kind == STDOUT && !std::mem::replace(printed, true) {
                // It fails only if the host has closed its end already.
                _ = host.set_read_timeout(Some(SILENCE_IN_MID_ANSWER));
            }
        }
    }
}

fn after_failed_write(error: &io::Error) -> Outcome {
    match error.kind() {
        // The reader has gone, as after `| head -1`.
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => Outcome::Exited(0),
        _ => Outcome::Failed(format!("cannot write the answer: {error}")),
    }
}

/// Writes with no buffer, and waits on a stream that another process has left non-blocking.
fn print(descriptor: i32, mut bytes: &[u8]) -> io::Result<()> {
    // SAFETY: the standard streams are open, or the socket would have one's number, and this never closes one.
    let mut stream = ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) });
    while !bytes.is_empty() {
        match stream.write(bytes) {
            Ok(written) => bytes = &bytes[written..],
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                let mut wanted = libc::pollfd { fd: descriptor, events: libc::POLLOUT, revents: 0 };
                // SAFETY: it points at one `pollfd`.
                unsafe { libc::poll(&mut wanted, 1, -1) };
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
