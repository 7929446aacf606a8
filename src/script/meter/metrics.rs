//! The clocks and memory readings that the engine needs from its host.

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

/// A host's measurements. They can make a tick fail, but never change the result of one that succeeds.
pub trait SystemMetrics: Debug + Send + Sync {
    /// The time since some fixed moment. This is called often, so it must be cheap.
    fn now(&self) -> Duration;

    /// How long the calling thread has run on a processor.
    fn processor_time(&self) -> Duration;

    /// The memory in use by the calling thread, or by the whole process if the host can pause its other threads.
    fn memory_bytes(&self) -> usize;

    /// Keeps the host's other threads from using more memory until the result is dropped.
    /// Returns `None` if none of them has run after `since`, which is a result of `now`.
    fn pause_other_threads(&self, since: Duration) -> Option<Box<dyn Any>>;
}

/// The moment at which a long job must stop or pause.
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
