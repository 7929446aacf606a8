//! Collects the frame times and memory figures that `--stats` reports.

use std::time::Duration;

use serde_json::{Value, json};

use crate::app::GameScreen;
use crate::limits;

/// The first frames fill caches, so they are left out of the percentiles.
const WARM_UP_FRAMES: u64 = 300;
const BUCKET: Duration = Duration::from_micros(10);
const BUCKET_COUNT: usize = 10_000;

#[derive(Default)]
pub struct FrameStats {
    /// The time from the opening of the window to the latest frame.
    elapsed: Duration,
    /// The number of frames that were drawn, whether or not they differed from the one before.
    frames: u64,
    presents: u64,
    ticks: u64,
    /// The total length of the frames that ran at least one tick.
    ticking: Duration,
    work: Timings,
    work_and_painting: Timings,
    warm_memory: Option<f64>,
}

fn memory_mib() -> Option<f64> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem as f64 / limits::MIB as f64)
}

impl FrameStats {
    /// Records a frame that ended `elapsed` after the window opened. `work` is the time taken to step and to build the
    /// draw list, and `painting` is the time taken to rasterise that list and to upload what has changed.
    pub fn add_frame(&mut self, elapsed: Duration, ticks: u64, work: Duration, painting: Duration) {
        let length = elapsed - std::mem::replace(&mut self.elapsed, elapsed);
        if ticks > 0 {
            self.ticks += ticks;
            self.ticking += length;
        }
        self.frames += 1;
        if self.frames == WARM_UP_FRAMES {
            self.work.histogram.clear();
            self.work_and_painting.histogram.clear();
            self.warm_memory = memory_mib();
        }
        self.work.add(work);
        self.work_and_painting.add(work + painting);
    }

    /// Records that a picture was sent to the screen.
    pub fn count_present(&mut self) {
        self.presents += 1;
    }

    pub fn to_json(&self, game: Option<&GameScreen>) -> Value {
        let seconds = self.elapsed.as_secs_f64();
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        json!({
            "seconds": seconds,
            "frames_per_second": self.frames as f64 / seconds,
            "frames": self.frames,
            "presents": self.presents,
            "ticks": self.ticks,
            "ticks_per_second": self.ticks as f64 / self.ticking.as_secs_f64(),
            "work_mean_ms": milliseconds(self.work.total) / self.frames as f64,
            "work_p99_ms": milliseconds(self.work.percentile_99()),
            "work_max_ms": milliseconds(self.work.max),
            "paint_mean_ms": milliseconds(self.work_and_painting.total - self.work.total) / self.frames as f64,
            "frame_p99_ms": milliseconds(self.work_and_painting.percentile_99()),
            "frame_max_ms": milliseconds(self.work_and_painting.max),
            "rewind_max_ms": game.map(|game| milliseconds(game.slowest_rewind())),
            "history_mib": game.map(|game| game.play().history_bytes() as f64 / limits::MIB as f64),
            "memory_warm_mib": self.warm_memory,
            "memory_end_mib": memory_mib(),
        })
    }
}

/// The times that one part of each frame took.
#[derive(Default)]
struct Timings {
    /// How many frames took each multiple of `BUCKET`. A histogram does not grow during a long run.
    histogram: Vec<u64>,
    total: Duration,
    max: Duration,
}

impl Timings {
    fn add(&mut self, time: Duration) {
        self.total += time;
        self.max = self.max.max(time);
        self.histogram.resize(BUCKET_COUNT, 0);
        self.histogram[((time.as_nanos() / BUCKET.as_nanos()) as usize).min(BUCKET_COUNT - 1)] += 1;
    }

    fn percentile_99(&self) -> Duration {
        let total = self.histogram.iter().sum::<u64>();
        let mut seen = 0;
        let bucket = self.histogram.iter().position(|count| {
            seen += count;
            seen * 100 >= total * 99
        });
        BUCKET * (bucket.unwrap_or(0) as u32 + 1)
    }
}
