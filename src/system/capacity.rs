//! How many threads and how much memory this process has room for.

use crate::limits;

/// As many as were asked for, or else one for each core, as far as they fit.
pub fn thread_count(asked_for: Option<u64>) -> usize {
    // The allocator reserves as much as the stack again for each thread, and the main thread needs its share too.
    const THREAD_BYTES: usize = 2 * limits::STACK_BYTES + limits::TICK_MEMORY_BYTES;
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let most = (address_space() / THREAD_BYTES).saturating_sub(1).max(1);
    asked_for.map_or_else(cores, |threads| threads as usize).min(most)
}

/// What a job's own data can take, beside those threads and while its lists grow.
pub fn memory_that_fits() -> usize {
    address_space() / 8
}

/// The cap that `ulimit -v` sets.
fn address_space() -> usize {
    #[cfg(unix)]
    let cap = rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    let cap = u64::MAX;
    usize::try_from(cap).unwrap_or(usize::MAX)
}
