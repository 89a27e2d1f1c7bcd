//! The native `repo-search` command. It has the index host run the command, and else becomes the Node program.
//!
//! Invariant: either way the same TypeScript gives the answer. This parses no argument and renders nothing.
//! Windows has no launcher, since a process there cannot become another.

// Rust's own start reads /proc/self/maps and sets up a signal stack, which a run this short would feel.
#![cfg_attr(unix, no_main)]

#[cfg(unix)]
mod address;
#[cfg(unix)]
mod node;
#[cfg(unix)]
mod relay;
#[cfg(unix)]
mod request;

#[cfg(unix)]
#[unsafe(no_mangle)]
extern "C" fn main(
    count: std::ffi::c_int,
    values: *const *const std::ffi::c_char,
) -> std::ffi::c_int {
    use std::ffi::{CStr, OsStr};
    use std::os::unix::ffi::OsStrExt;

    // SAFETY: the C runtime passes `count` strings that end in NUL and last as long as the process.
    let argument = |at| OsStr::from_bytes(unsafe { CStr::from_ptr(*values.add(at)) }.to_bytes());
    let args: Vec<&OsStr> = (1..count as usize).map(argument).collect();
    // SAFETY: ignoring a signal installs no handler. A reader that has gone is then an error of `write`.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };

    let failure = match relay::run_in_host(&args) {
        relay::Outcome::Exited(code) => return code,
        relay::Outcome::Failed(failure) => failure,
        relay::Outcome::AwaitsStdin => node::become_program(&args, None),
        relay::Outcome::Unanswered { lost } => node::become_program(&args, lost),
    };
    eprintln!("repo-search: {failure}");
    1
}

#[cfg(not(unix))]
fn main() -> std::process::ExitCode {
    eprintln!(
        "repo-search: this system has no launcher; run the package's own repo-search command"
    );
    std::process::ExitCode::FAILURE
}
