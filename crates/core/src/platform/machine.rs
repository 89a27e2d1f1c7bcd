//! Making the most of the machine.

/// Runs `work`, compiled for wider vectors than the baseline's where the CPU has them. That covers only
/// what is inlined into it.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    // The CPUs that slow down for AVX-512 are older than VBMI2.
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("avx512vl") {
        #[target_feature(enable = "avx512vbmi2,avx512vl,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has the first two features, and every CPU with AVX has the third.
        return unsafe { run(work) };
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the CPU has both features.
        return unsafe { run(work) };
    }
    work()
}

/// A number that grows while this process has to wait for the disk. It stays 0 where that is not known.
pub fn disk_reads() -> u64 {
    #[cfg(unix)]
    // SAFETY: all zeros is a valid `rusage`, and the pointer is to a live one.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_inblock as u64
    }
    #[cfg(not(unix))]
    0
}

/// Hands the heap's free pages back to the system. glibc would keep those of every earlier snapshot.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it is safe to call at any time, from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Waits until a write that is under way has ended. On Linux a read can see half of one, but a seek for data takes
/// the lock that the writer holds. It moves the file's offset.
pub fn await_write(_file: &std::fs::File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::seek(_file, rustix::fs::SeekFrom::Data(0));
}
