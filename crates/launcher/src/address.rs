//! Where the host listens for launchers. It must agree with `hostFolder` in `src/host/record.ts`, and a test
//! holds the two together. Nothing found there is trusted: the kernel says who listens.

use std::env;
use std::path::{Path, PathBuf};

const LONGEST_BASE: usize = 56;

pub fn launcher_socket() -> PathBuf {
    // SAFETY: `getuid` has no precondition.
    let user = unsafe { libc::getuid() };
    let runtime = env::var("XDG_RUNTIME_DIR")
        .ok()
        .or_else(|| Some(format!("/run/user/{user}")).filter(|usual| Path::new(usual).exists()));
    let mut bases = [runtime, env::var("TMPDIR").ok()].into_iter().flatten();
    let base = bases.find(|base| base.starts_with('/') && base.len() <= LONGEST_BASE);
    let home = env::var("HOME").unwrap_or_else(|_| "undefined".into());
    let folder = format!("repo-search-{user}-{}", tag_of(&home));
    [base.as_deref().unwrap_or("/tmp"), &folder, "launcher"].iter().collect()
}

/// A hash, in base 36.
fn tag_of(text: &str) -> String {
    let mix = |hash: u32, unit| hash.wrapping_mul(31).wrapping_add(u32::from(unit));
    let hash = text.encode_utf16().fold(0, mix);
    let places = (0..=hash.checked_ilog(36).unwrap_or(0)).rev();
    places.filter_map(|place| char::from_digit(hash / 36u32.pow(place) % 36, 36)).collect()
}
