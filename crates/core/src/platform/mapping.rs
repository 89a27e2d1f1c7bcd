//! A mapped file that survives truncation.
//!
//! Touching a page past the end of a truncated file raises SIGBUS, which would kill the user's process.
//! The handler puts zeros in place of the mapping and marks it torn, so the reader runs on and its
//! result is thrown away.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{io, mem, ptr};

use memmap2::{Mmap, MmapOptions, UncheckedAdvice};

/// A live mapping, as the signal handler sees it. A zero `length` is no range at all.
struct Slot {
    taken: AtomicBool,
    start: AtomicUsize,
    length: AtomicUsize,
    torn: AtomicBool,
}

static SLOTS: [Slot; 256] = [const {
    Slot {
        taken: AtomicBool::new(false),
        start: AtomicUsize::new(0),
        length: AtomicUsize::new(0),
        torn: AtomicBool::new(false),
    }
}; 256];

static EARLIER_HANDLER: OnceLock<libc::sigaction> = OnceLock::new();

pub struct Mapping {
    map: Mmap,
    slot: &'static Slot,
}

impl Mapping {
    /// Maps `length` bytes. Fails when that cannot be done safely, and the caller then reads the file.
    pub fn new(file: &File, length: usize) -> io::Result<Mapping> {
        if !handler_is_ours() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // SAFETY: another process may rewrite or truncate the file. The handler absorbs truncation, the
        // bytes are only ever read through bounds-checked slices and copied before they are trusted as
        // text, and what was found in a file that changed is discarded.
        let map = unsafe { MmapOptions::new().len(length).map(file)? };
        let free = SLOTS.iter().find(|slot| !slot.taken.swap(true, SeqCst));
        let slot = free.ok_or(io::ErrorKind::ResourceBusy)?;
        slot.torn.store(false, SeqCst);
        slot.start.store(map.as_ptr() as usize, SeqCst);
        slot.length.store(length, SeqCst);
        Ok(Mapping { map, slot })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Unmaps pages for now. Touching them maps them again.
    pub fn release(&self, range: Range<usize>) {
        // SAFETY: the mapping is shared and read-only, so dropping its pages loses nothing.
        _ = unsafe {
            self.map.unchecked_advise_range(UncheckedAdvice::DontNeed, range.start, range.len())
        };
    }

    /// Whether the file shrank under the mapping.
    pub fn is_torn(&self) -> bool {
        self.slot.torn.load(SeqCst)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        self.slot.length.store(0, SeqCst);
        self.slot.taken.store(false, SeqCst);
    }
}

/// Installs the handler once. False if the program has since put its own in place.
fn handler_is_ours() -> bool {
    let ours = on_bus_error as *const () as usize;
    // SAFETY: all zeros is a valid `sigaction`, and each pointer is null or to a live one.
    unsafe {
        EARLIER_HANDLER.get_or_init(|| {
            let (mut action, mut earlier): (libc::sigaction, _) = (mem::zeroed(), mem::zeroed());
            action.sa_sigaction = ours;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(libc::SIGBUS, &action, &mut earlier);
            earlier
        });
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGBUS, ptr::null(), &mut current);
        current.sa_sigaction == ours
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid `siginfo_t` to a handler installed with `SA_SIGINFO`.
    let address = unsafe { (*info).si_addr() } as usize;
    for slot in &SLOTS {
        let (start, length) = (slot.start.load(SeqCst), slot.length.load(SeqCst));
        // Reading `start` again rules out a range pieced together from two users of the slot.
        if address.wrapping_sub(start) < length && slot.start.load(SeqCst) == start {
            slot.torn.store(true, SeqCst);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
            // SAFETY: the range is a mapping of ours, kept alive by the thread that faulted in it.
            let zeros = unsafe { libc::mmap(start as _, length, libc::PROT_READ, flags, -1, 0) };
            if zeros != libc::MAP_FAILED {
                return;
            }
        }
    }
    let Some(earlier) = EARLIER_HANDLER.get() else { return };
    type Plain = extern "C" fn(c_int);
    type WithInfo = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
    // SAFETY: `earlier` came from the kernel, and its flags give its handler's signature.
    unsafe {
        match earlier.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(signal, earlier, ptr::null_mut());
                libc::raise(signal);
            }
            handler if earlier.sa_flags & libc::SA_SIGINFO == 0 => {
                mem::transmute::<usize, Plain>(handler)(signal)
            }
            handler => mem::transmute::<usize, WithInfo>(handler)(signal, info, context),
        }
    }
}
