//! Limits how much of a frame a long job may take, such as a search or a jump through a game's history.
//!
//! Such jobs run a slice at a time and not on a thread, because a browser has no threads.

use std::time::Duration;

use crate::script::{Deadline, SystemMetrics};

/// A window that has fallen behind runs several steps for one frame. This gap leaves the work to the first of them.
const MIN_GAP_BETWEEN_SLICES: Duration = Duration::from_millis(2);

/// Hands out one slice of time in each frame to a background job, and adds up the time that the job has used.
#[derive(Default)]
pub struct FrameBudget {
    slice_start: Duration,
    next_slice_start: Duration,
    time_spent: Duration,
}

impl FrameBudget {
    /// About half of a frame at 60 frames a second.
    pub const SLICE: Duration = Duration::from_millis(8);

    /// The end of a slice that starts now, for a job that must advance whenever it is called.
    pub fn deadline(metrics: &dyn SystemMetrics) -> Deadline<'_> {
        Deadline::after(FrameBudget::SLICE, metrics)
    }

    /// Starts a slice, or returns `None` if the job has already had one in this frame.
    pub fn begin_slice<'a>(&mut self, metrics: &'a dyn SystemMetrics) -> Option<Deadline<'a>> {
        self.slice_start = metrics.now();
        if self.slice_start < self.next_slice_start { None } else { Some(FrameBudget::deadline(metrics)) }
    }

    pub fn end_slice(&mut self, metrics: &dyn SystemMetrics) {
        let now = metrics.now();
        self.time_spent += now - self.slice_start;
        self.next_slice_start = now + MIN_GAP_BETWEEN_SLICES;
    }

    pub fn time_spent(&self) -> Duration {
        self.time_spent
    }
}
