//! What `--stats` reports.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::app::GameScreen;
use crate::limits;

/// The first frames fill caches, and are left out of the percentile.
const WARM_UP_FRAMES: u64 = 300;
const BUCKET: Duration = Duration::from_micros(10);

pub struct Stats {
    began: Instant,
    last_frame: Instant,
    frames: u64,
    /// Ticks, and the time of the frames that ran any.
    ticks: u64,
    ticking: Duration,
    /// How many frames took each multiple of `BUCKET`, so that a long run takes no more memory.
    work: Vec<u64>,
    all_work: Duration,
    max_work: Duration,
    painting: Duration,
    warm_memory: Option<f64>,
}

fn memory_mib() -> Option<f64> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem as f64 / limits::MIB as f64)
}

impl Stats {
    pub fn new() -> Stats {
        let now = Instant::now();
        let zero = Duration::ZERO;
        Stats {
            began: now,
            last_frame: now,
            frames: 0,
            ticks: 0,
            ticking: zero,
            work: vec![0; 10_000],
            all_work: zero,
            max_work: zero,
            painting: zero,
            warm_memory: None,
        }
    }

    /// `work` is the update and building the draw list. `painting` is turning that list into pixels.
    pub fn add_frame(&mut self, ticks: u64, work: Duration, painting: Duration) {
        let now = Instant::now();
        let length = now - std::mem::replace(&mut self.last_frame, now);
        if ticks > 0 {
            self.ticks += ticks;
            self.ticking += length;
        }
        self.frames += 1;
        self.max_work = self.max_work.max(work);
        self.all_work += work;
        self.painting += painting;
        if self.frames == WARM_UP_FRAMES {
            self.work.fill(0);
            self.warm_memory = memory_mib();
        }
        let bucket = ((work.as_nanos() / BUCKET.as_nanos()) as usize).min(self.work.len() - 1);
        self.work[bucket] += 1;
    }

    pub fn to_json(&self, game: Option<&GameScreen>) -> Value {
        let seconds = (self.last_frame - self.began).as_secs_f64();
        let total = self.work.iter().sum::<u64>();
        let mut seen = 0;
        let p99 = self.work.iter().position(|count| {
            seen += count;
            seen * 100 >= total * 99
        });
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        json!({
            "seconds": seconds,
            "frames_per_second": self.frames as f64 / seconds,
            "ticks": self.ticks,
            "ticks_per_second": self.ticks as f64 / self.ticking.as_secs_f64(),
            "work_mean_ms": milliseconds(self.all_work) / self.frames as f64,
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
