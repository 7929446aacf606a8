//! The readings that the engine needs from its host. None of them changes how a tick comes out, only whether it fails.

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

pub trait SystemMetrics: Debug + Send + Sync {
    /// The time since some fixed moment. It is asked for often, so it must be cheap.
    fn now(&self) -> Duration;

    /// How long the calling thread has run on a processor.
    fn processor_time(&self) -> Duration;

    /// The memory in use by the calling thread, or by the whole process if the host can pause its other threads.
    fn memory_bytes(&self) -> usize;

    /// Keeps the host's other threads from using more memory until the result is dropped.
    /// `None` when none of them has worked since that reading of `now`.
    fn pause_other_threads(&self, since: Duration) -> Option<Box<dyn Any>>;
}

/// Tells a long job when to stop or give way.
pub struct Deadline<'a> {
    metrics: &'a dyn SystemMetrics,
    end: Duration,
}

impl Deadline<'_> {
    pub fn after(time: Duration, metrics: &dyn SystemMetrics) -> Deadline<'_> {
        Deadline { metrics, end: metrics.now() + time }
    }

    pub fn has_passed(&self) -> bool {
        self.metrics.now() >= self.end
    }
}
