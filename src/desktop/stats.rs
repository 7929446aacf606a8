//! Collects the frame times and memory figures that `--stats` reports.

use std::time::Duration;

use serde_json::{Value, json};

use crate::app::GameScreen;
use crate::limits;

/// The first frames fill caches, so they are left out of `work_p99_ms`.
const WARM_UP_FRAMES: u64 = 300;
const BUCKET: Duration = Duration::from_micros(10);
const BUCKET_COUNT: usize = 10_000;

#[derive(Default)]
pub struct FrameStats {
    /// The time from the opening of the window to the latest frame.
    elapsed: Duration,
    frames: u64,
    ticks: u64,
    /// The total length of the frames that ran at least one tick.
    ticking: Duration,
    /// How many frames' work took each multiple of `BUCKET`. A histogram does not grow during a long run.
    histogram: Vec<u64>,
    total_work: Duration,
    max_work: Duration,
    painting: Duration,
    warm_memory: Option<f64>,
}

fn memory_mib() -> Option<f64> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem as f64 / limits::MIB as f64)
}

impl FrameStats {
    /// Records a frame that ended `elapsed` after the window opened. `work` is the time taken to step and to build the
    /// draw list, and `painting` is the time taken to rasterise that list.
    pub fn add_frame(&mut self, elapsed: Duration, ticks: u64, work: Duration, painting: Duration) {
        let length = elapsed - std::mem::replace(&mut self.elapsed, elapsed);
        if ticks > 0 {
            self.ticks += ticks;
            self.ticking += length;
        }
        self.frames += 1;
        self.max_work = self.max_work.max(work);
        self.total_work += work;
        self.painting += painting;
        if self.frames == WARM_UP_FRAMES {
            self.histogram.clear();
            self.warm_memory = memory_mib();
        }
        self.histogram.resize(BUCKET_COUNT, 0);
        self.histogram[((work.as_nanos() / BUCKET.as_nanos()) as usize).min(BUCKET_COUNT - 1)] += 1;
    }

    pub fn to_json(&self, game: Option<&GameScreen>) -> Value {
        let seconds = self.elapsed.as_secs_f64();
        let total = self.histogram.iter().sum::<u64>();
        let mut seen = 0;
        let p99 = self.histogram.iter().position(|count| {
            seen += count;
            seen * 100 >= total * 99
        });
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        json!({
            "seconds": seconds,
            "frames_per_second": self.frames as f64 / seconds,
            "ticks": self.ticks,
            "ticks_per_second": self.ticks as f64 / self.ticking.as_secs_f64(),
            "work_mean_ms": milliseconds(self.total_work) / self.frames as f64,
            "work_p99_ms": milliseconds(BUCKET * (p99.unwrap_or(0) as u32 + 1)),
            "work_max_ms": milliseconds(self.max_work),
            "paint_mean_ms": milliseconds(self.painting) / self.frames as f64,
            "rewind_max_ms": game.map(|game| milliseconds(game.slowest_rewind())),
            "history_mib": game.map(|game| game.play().history_bytes() as f64 / limits::MIB as f64),
            "memory_warm_mib": self.warm_memory,
            "memory_end_mib": memory_mib(),
        })
    }
}
