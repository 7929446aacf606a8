//! Measures where the time of a game's scripts goes, for `--profile`.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::script::cache::UncacheableReason;
use crate::script::meter::SystemMetrics;

/// The measurements of one function.
#[derive(Clone, Debug, Default)]
pub struct FunctionStats {
    pub calls: u64,
    /// The number of calls that were answered from a cache.
    pub reused: u64,
    pub time: Duration,
    /// The time in this function itself, without the functions that it called.
    pub own_time: Duration,
    /// The reasons why any of its calls could not be cached.
    pub uncacheable_reasons: BTreeSet<UncacheableReason>,
    /// Why Rhai's interpreter runs the function, if it does.
    pub why_interpreted: Option<String>,
}

/// Identifies a function across threads and reloads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProfiledFunction {
    pub name: String,
    pub location: String,
}

/// The measurements of all runtimes of a command. Each runtime adds its own when it is dropped.
#[derive(Clone, Debug, Default)]
pub struct Profile(Arc<Mutex<BTreeMap<ProfiledFunction, FunctionStats>>>);

impl Profile {
    pub fn add(&self, function: ProfiledFunction, more: FunctionStats) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let stats = all.entry(function).or_default();
        stats.calls += more.calls;
        stats.reused += more.reused;
        stats.time += more.time;
        stats.own_time += more.own_time;
        stats.why_interpreted = stats.why_interpreted.take().or(more.why_interpreted);
        stats.uncacheable_reasons.extend(more.uncacheable_reasons);
    }

    /// The functions that were called, with the highest `own_time` first.
    pub fn functions(&self) -> Vec<(ProfiledFunction, FunctionStats)> {
        let mut all: Vec<_> = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone().into_iter().collect();
        all.sort_by_key(|(_, stats)| std::cmp::Reverse(stats.own_time));
        all
    }
}

/// Measures the functions of one runtime, which it identifies by index.
pub struct Profiler {
    metrics: Arc<dyn SystemMetrics>,
    stats: RefCell<Vec<FunctionStats>>,
    /// The time of the calls that the running function has made so far.
    inner_time: Cell<Duration>,
}

impl Profiler {
    pub fn new(metrics: Arc<dyn SystemMetrics>, functions: usize) -> Profiler {
        let stats = RefCell::new(vec![FunctionStats::default(); functions]);
        Profiler { metrics, stats, inner_time: Cell::default() }
    }

    /// Runs `call`, and records it as one call of the function.
    #[inline(never)]
    pub fn time<T>(&self, function: usize, call: impl FnOnce() -> T) -> T {
        let caller_inner_time = self.inner_time.take();
        let time_before = self.stats.borrow()[function].time;
        let start = self.metrics.now();
        let result = call();
        let time = self.metrics.now().saturating_sub(start);
        let stats = &mut self.stats.borrow_mut()[function];
        stats.calls += 1;
        // This is not `+=`, so that a recursive function's time counts only once.
        stats.time = time_before + time;
        stats.own_time += time.saturating_sub(self.inner_time.replace(caller_inner_time + time));
        result
    }

    pub fn record_cache_hit(&self, function: usize) {
        self.stats.borrow_mut()[function].reused += 1;
    }

    pub fn record_uncacheable(&self, function: usize, reason: UncacheableReason) {
        self.stats.borrow_mut()[function].uncacheable_reasons.insert(reason);
    }

    /// Removes the measurements, in the order of the functions' indices.
    pub fn take_stats(&self) -> Vec<FunctionStats> {
        self.stats.take()
    }
}
