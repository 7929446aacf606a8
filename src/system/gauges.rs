//! The system's clocks and its reading of memory.

use std::any::Any;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::clock;
use super::threads::{others_have_worked, pause_jobs};
use crate::script::Gauges;

#[derive(Debug)]
pub struct SystemGauges;

impl Gauges for SystemGauges {
    fn now(&self) -> Duration {
        clock::now()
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
