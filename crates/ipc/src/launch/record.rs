//! The kinds of record in an answer.

pub const STDOUT: u8 = 1;
/// An empty one shows that the host is at work.
pub const STDERR: u8 = 2;
/// Its number is the exit code.
pub const EXIT: u8 = 3;
/// The launcher is to become the Node program.
pub const DECLINED: u8 = 4;
/// The launcher is to give its pending standard input a moment, and ask again.
pub const AWAIT_STDIN: u8 = 5;
