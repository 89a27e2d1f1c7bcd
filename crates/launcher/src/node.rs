//! Replaces this process with the Node program, which keeps its streams, its folder and its sandbox.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

const PROGRAM: &str = "repo-search.cjs";

/// Returns only if it fails, with the reason.
pub fn become_program(args: &[&OsStr], lost_to_host: Option<Duration>) -> String {
    let Some(program) = chosen("REPO_SEARCH_PROGRAM").or_else(find_program) else {
        return "the repo-search package is not installed beside this launcher. Link to the launcher \
                instead of copying it, or reinstall repo-search."
            .into();
    };
    let node = chosen("REPO_SEARCH_NODE").unwrap_or_else(|| "node".into());
    let mut command = Command::new(&node);
    if let Some(lost) = lost_to_host {
        command.env("REPO_SEARCH_LOST_MS", lost.as_millis().to_string());
    }
    let error = command.arg(program).args(args).exec();
    format!("cannot run {}: {error}. Put Node.js on PATH, or set REPO_SEARCH_NODE.", node.display())
}

fn chosen(variable: &str) -> Option<OsString> {
    env::var_os(variable).filter(|value| !value.is_empty())
}

/// A build from source has the launcher in `dist/bin`. A platform package finds the main one as Node would.
fn find_program() -> Option<OsString> {
    let launcher = env::current_exe().and_then(|path| path.canonicalize()).ok()?;
    let package = launcher.ancestors().nth(2)?;
    let installed = package.ancestors().map(|above| above.join("node_modules/repo-search/dist"));
    let folders = [PathBuf::from(package)].into_iter().chain(installed);
    folders.map(|folder| folder.join(PROGRAM)).find(|program| program.is_file()).map(Into::into)
}
