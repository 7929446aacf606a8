//! Reads the system's clocks and the memory in use.

use std::any::Any;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::thread_memory::thread_memory_bytes;
use super::threads::{others_have_worked, pause_jobs};
use crate::script::SystemMetrics;

/// The metrics of the `gridling` command, which owns every thread of its process and can pause them.
#[derive(Debug)]
pub struct ProcessMetrics;

impl SystemMetrics for ProcessMetrics {
    fn now(&self) -> Duration {
        now()
    }

    fn processor_time(&self) -> Duration {
        ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
    }

    fn memory_bytes(&self) -> usize {
        memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
    }

    fn pause_other_threads(&self, since: Duration) -> Option<Box<dyn Any>> {
        if others_have_worked(since) { Some(pause_jobs()) } else { None }
    }
}

/// The metrics of the library. The host program's other threads cannot be paused, so only the calling one is measured.
#[derive(Debug)]
pub struct LibraryMetrics;

impl SystemMetrics for LibraryMetrics {
    fn now(&self) -> Duration {
        ProcessMetrics.now()
    }

    fn processor_time(&self) -> Duration {
        ProcessMetrics.processor_time()
    }

    fn memory_bytes(&self) -> usize {
        thread_memory_bytes()
    }

    fn pause_other_threads(&self, _since: Duration) -> Option<Box<dyn Any>> {
        None
    }
}

/// Returns the wall-clock time since the first call of this function.
pub fn now() -> Duration {
    static FIRST_CALL: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_CALL.elapsed()
}
