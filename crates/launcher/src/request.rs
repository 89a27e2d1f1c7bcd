//! What the launcher tells the host about its process. `src/host/launch.ts` describes the format.

use std::env;
use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::os::unix::ffi::OsStrExt;

use repo_search_ipc::StdinState;

const PROTOCOL: &str = "4";

pub fn describe_process(args: &[&OsStr], stdin: StdinState, proof: &str) -> io::Result<Vec<u8>> {
    let mut request = Vec::with_capacity(8192);
    request.extend([0; 4]);
    let mut field = |parts: &[&[u8]]| {
        parts.iter().for_each(|part| request.extend_from_slice(part));
        request.push(0);
    };
    env::vars_os().for_each(|(name, value)| field(&[name.as_bytes(), b"=", value.as_bytes()]));
    field(&[]);
    field(&[env!("PACKAGE_VERSION").as_bytes(), b"+", PROTOCOL.as_bytes()]);
    field(&[proof.as_bytes()]);
    field(&[std::process::id().to_string().as_bytes()]);
    field(&[stdin.name().as_bytes()]);
    field(&[kind_of(io::stdout())]);
    field(&[kind_of(io::stderr())]);
    field(&[env::current_dir()?.as_os_str().as_bytes()]);
    args.iter().for_each(|arg| field(&[arg.as_bytes()]));
    let length = request.len() as u32 - 4;
    request[..4].copy_from_slice(&length.to_le_bytes());
    Ok(request)
}

fn kind_of(output: impl IsTerminal) -> &'static [u8] {
    if output.is_terminal() { b"terminal" } else { b"" }
}
