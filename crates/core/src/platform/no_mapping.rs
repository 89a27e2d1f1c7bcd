//! Files are always read where a mapping would stop an editor from truncating them (Windows), or there is none (WASI).

use std::fs::File;
use std::io;
use std::ops::Range;

pub enum Mapping {}

impl Mapping {
    pub fn new(_: &File, _: usize) -> io::Result<Mapping> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn bytes(&self) -> &[u8] {
        match *self {}
    }

    pub fn release(&self, _: Range<usize>) {}

    pub fn is_torn(&self) -> bool {
        match *self {}
    }
}
