//! Compares two processes by what `/proc` shows of them.
//!
//! Landlock shows nowhere there. But a process under Landlock may not inspect one outside its domain, so the
//! client proves that it is under no more rules than the host by reading what only an inspector can.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

use super::option::socket_option;

const OWN: &str = "/proc/thread-self";

/// The lines of `status` that bear on what a process may open.
const CREDENTIALS: [&str; 6] = ["Uid:", "Gid:", "Groups:", "CapEff:", "NoNewPrivs:", "Seccomp"];

/// Each thing that decides which files a process sees, under its name in an error.
type View = [(&'static str, Vec<u8>); 5];

pub fn check_host(socket: i32) -> io::Result<String> {
    proof_about(&compare_with_peer(socket, &view_of(OWN)?)?)
}

pub fn check_client(socket: i32) -> io::Result<String> {
    static HOST: OnceLock<io::Result<(View, String)>> = OnceLock::new();
    let own = HOST.get_or_init(|| Ok((view_of(OWN)?, proof_about(OWN)?)));
    let (view, proof) = own.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
    compare_with_peer(socket, view)?;
    Ok(proof.clone())
}

/// Returns the peer's folder in `/proc`.
fn compare_with_peer(socket: i32, own: &View) -> io::Result<String> {
    // SAFETY: a `ucred` is three integers.
    let peer: libc::ucred = unsafe { socket_option(socket, libc::SOL_SOCKET, libc::SO_PEERCRED)? };
    // A peer outside our pid namespace has the pid 0, which has no folder.
    let folder = format!("/proc/{}", peer.pid);
    match own.iter().zip(&view_of(&folder)?).find(|(ours, theirs)| ours != theirs) {
        Some(((what, _), _)) => Err(io::Error::other(format!("it has {what}"))),
        None => Ok(folder),
    }
}

fn view_of(process: &str) -> io::Result<View> {
    let target = |link| match fs::read_link(format!("{process}/{link}")) {
        Ok(target) => Ok(target.into_os_string().into_vec()),
        Err(error) => Err(io::Error::other(format!("{process} cannot be inspected: {error}"))),
    };
    Ok([
        ("another mount namespace", target("ns/mnt")?),
        // A kernel can be built without them.
        ("another user namespace", target("ns/user").unwrap_or_default()),
        ("another root folder", target("root")?),
        ("other ids, groups or privileges", credentials_in(&read(process, "status")?)),
        // It cannot be read where no security module gives labels.
        ("another AppArmor or SELinux label", read(process, "attr/current").unwrap_or_default()),
    ])
}

fn credentials_in(status: &[u8]) -> Vec<u8> {
    let lines = status.split_inclusive(|&byte| byte == b'\n');
    let kept =
        lines.filter(|line| CREDENTIALS.iter().any(|name| line.starts_with(name.as_bytes())));
    kept.flatten().copied().collect()
}

/// A digest of the addresses at which the process was loaded, which are random.
fn proof_about(process: &str) -> io::Result<String> {
    let mix = |digest: u64, &byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Ok(read(process, "auxv")?.iter().fold(0, mix).to_string())
}

/// `fs::read` trusts the size of 0 that these files claim, and takes eight calls where this takes two.
fn read(process: &str, name: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(4096);
    File::open(format!("{process}/{name}"))?.take(u64::MAX).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsRawFd;
    use std::os::unix::net::UnixStream;

    use super::*;

    #[test]
    fn a_process_proves_itself_to_itself() {
        let (client, host) = UnixStream::pair().unwrap();
        let expected = check_client(host.as_raw_fd()).unwrap();
        assert_eq!(check_host(client.as_raw_fd()).unwrap(), expected);
    }

    #[test]
    fn what_is_no_socket_fails() {
        assert!(check_client(-1).is_err());
        assert!(check_host(File::open("/dev/null").unwrap().as_raw_fd()).is_err());
    }
}
