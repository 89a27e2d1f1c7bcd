//! Room for small files, which a thread reuses from file to file and the process from call to call.

use std::mem::take;

use parking_lot::Mutex;

/// From here on, a file is not copied whole.
pub const LARGE_FILE_BYTES: u64 = 1 << 20;

/// Clearing a new buffer and faulting its pages in takes longer than many a warm search.
static SPARE: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());
const MAX_SPARE: usize = 8;

/// The kernel copies faster to the start of a cache line.
const ALIGNMENT: usize = 64;
const USUAL_BYTES: usize = LARGE_FILE_BYTES as usize + ALIGNMENT;

#[derive(Default)]
pub struct Buffer(Vec<u8>);

impl Buffer {
    pub(super) fn room(&mut self, length: usize) -> &mut [u8] {
        if self.0.is_empty() {
            self.0 = SPARE.lock().pop().unwrap_or_default();
        }
        if self.0.len() < length + ALIGNMENT {
            self.0 = vec![0; USUAL_BYTES.max(length + ALIGNMENT)];
        }
        let start = self.0.as_ptr().align_offset(ALIGNMENT);
        &mut self.0[start..][..length]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let mut spare = SPARE.lock();
        if self.0.len() == USUAL_BYTES && spare.len() < MAX_SPARE {
            spare.push(take(&mut self.0));
        }
    }
}
