//! How much of the processor a thread gets when others want it too.

/// Raises the calling thread's nice value, which the processes that it starts inherit. Only on Linux does a thread have
/// one of its own.
pub fn lower_priority(by: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(by);
    #[cfg(not(target_os = "linux"))]
    let _ = by;
}
