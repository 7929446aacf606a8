//! The system's clocks and its reading of memory.

use std::any::Any;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::threads::pause_jobs;
use crate::script::Gauges;

#[derive(Debug)]
pub struct SystemGauges;

impl Gauges for SystemGauges {
    fn now(&self) -> Duration {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_ASKED.elapsed()
    }

    fn processor_time(&self) -> Duration {
        ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
    }

    fn memory_bytes(&self) -> usize {
        memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
    }

    fn pause_other_threads(&self) -> Option<Box<dyn Any>> {
        pause_jobs()
    }
}
