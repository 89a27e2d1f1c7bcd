//! Gives each large allocation a mapping of its own.
//!
//! glibc does that only until the first is freed. From then on it serves them from each thread's heap and
//! keeps the freed room there, so that a process with an index would grow by megabytes for each thread.
//! With the system's allocator, an open index of the Go tree takes 28 MB instead of 20, at the same speed.
//! With mimalloc a warm search is 5 to 15% quicker, but the index of the Linux tree takes 10 to 130 MB more.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::ptr;

const LARGE_BYTES: usize = 256 << 10;
const PAGE_BYTES: usize = 4 << 10;
const HUGE_PAGE_BYTES: usize = 2 << 20;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn is_large(size: usize, layout: Layout) -> bool {
    size >= LARGE_BYTES && layout.align() <= PAGE_BYTES
}

/// It is all zeros.
fn map(size: usize) -> *mut u8 {
    let (access, kind) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new mapping, at an address that the system chooses, touches no other memory.
    let mapped = unsafe { libc::mmap(ptr::null_mut(), size, access, kind, -1, 0) };
    // Node forks to start a program. That would copy the index's page tables, and make each next write fault.
    // SAFETY: the child runs none of this library's code. For a failed mapping the call fails too.
    unsafe { libc::madvise(mapped, size, libc::MADV_DONTFORK) };
    with_huge_pages(mapped, size)
}

/// Page faults are otherwise most of the time that it takes to decode git's index. Null for a failed mapping.
fn with_huge_pages(mapped: *mut c_void, size: usize) -> *mut u8 {
    let start = if mapped == libc::MAP_FAILED { ptr::null_mut() } else { mapped.cast::<u8>() };
    if size >= HUGE_PAGE_BYTES && !start.is_null() {
        // SAFETY: the range is that mapping, and this advice changes none of its content.
        unsafe { libc::madvise(start.cast(), size, libc::MADV_HUGEPAGE) };
    }
    start
}

// SAFETY: a mapping is aligned to a page, and a block's layout alone says whose it is.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match is_large(layout.size(), layout) {
            true => map(layout.size()),
            // SAFETY: the caller keeps the same contract.
            false => unsafe { System.alloc(layout) },
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        match is_large(layout.size(), layout) {
            true => map(layout.size()),
            // SAFETY: the caller keeps the same contract.
            false => unsafe { System.alloc_zeroed(layout) },
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block goes back to where its layout says that it came from.
        unsafe {
            match is_large(layout.size(), layout) {
                true => _ = libc::munmap(block.cast(), layout.size()),
                false => System.dealloc(block, layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: likewise. The caller vouches for the new size, and a new block overlaps no live one.
        unsafe {
            match (is_large(layout.size(), layout), is_large(size, layout)) {
                (false, false) => System.realloc(block, layout, size),
                (true, true) => with_huge_pages(
                    libc::mremap(block.cast(), layout.size(), size, libc::MREMAP_MAYMOVE),
                    size,
                ),
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}
