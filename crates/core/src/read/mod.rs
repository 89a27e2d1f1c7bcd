//! From an open file to its text, which is handed over in windows of whole lines.
//!
//! Memory has a ceiling whatever the file's size or encoding, and a file that changed under the reader is
//! reported, never half believed. This module knows nothing of patterns or of which files are wanted.

mod buffer;
mod escapes;
mod input_file;
mod policy;
mod source;
mod streamed;
mod window;

pub use buffer::{Buffer, LARGE_FILE_BYTES};
pub use escapes::{Escapes, unescaped};
pub use input_file::read_input_file;
pub use policy::{Miss, Policy};
pub use source::{Source, read_in_memory};
pub use window::{LFS_POINTER_BYTES, Reach, Window};
