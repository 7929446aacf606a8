//! Where the time of a game's scripts goes.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::script::cache::UncacheableReason;
use crate::script::meter::SystemMetrics;

/// What was measured of one function.
#[derive(Clone, Debug, Default)]
pub struct FunctionStats {
    pub calls: u64,
    /// The calls that an earlier result stood in for.
    pub reused: u64,
    pub time: Duration,
    /// Without that of the functions that it called.
    pub own_time: Duration,
    /// What kept any of its calls from being remembered.
    pub obstacles: BTreeSet<UncacheableReason>,
    /// Why Rhai's interpreter runs it, if it does.
    pub left_to_rhai: Option<String>,
}

/// Names a function across threads and reloads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProfiledFunction {
    pub name: String,
    pub place: String,
}

/// Shared by all runtimes of a command, each of which adds its measures when it ends.
#[derive(Clone, Debug, Default)]
pub struct Profile(Arc<Mutex<BTreeMap<ProfiledFunction, FunctionStats>>>);

impl Profile {
    pub fn add(&self, function: ProfiledFunction, more: FunctionStats) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let measures = all.entry(function).or_default();
        measures.calls += more.calls;
        measures.reused += more.reused;
        measures.time += more.time;
        measures.own_time += more.own_time;
        measures.left_to_rhai = measures.left_to_rhai.take().or(more.left_to_rhai);
        measures.obstacles.extend(more.obstacles);
    }

    /// The functions that were called, from the most time of their own down.
    pub fn functions(&self) -> Vec<(ProfiledFunction, FunctionStats)> {
        let mut all: Vec<_> = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone().into_iter().collect();
        all.sort_by_key(|(_, measures)| std::cmp::Reverse(measures.own_time));
        all
    }
}

/// Measures the functions of one runtime, which it knows by number.
pub struct Profiler {
    metrics: Arc<dyn SystemMetrics>,
    measures: RefCell<Vec<FunctionStats>>,
    /// The time of the calls that the running function has made.
    inner_time: Cell<Duration>,
}

impl Profiler {
    pub fn new(metrics: Arc<dyn SystemMetrics>, functions: usize) -> Profiler {
        Profiler {
            metrics,
            measures: RefCell::new(vec![FunctionStats::default(); functions]),
            inner_time: Cell::default(),
        }
    }

    /// Counts `call` as one of this function.
    #[inline(never)]
    pub fn time<T>(&self, function: usize, call: impl FnOnce() -> T) -> T {
        let of_caller = self.inner_time.take();
        let time_before = self.measures.borrow()[function].time;
        let start = self.metrics.now();
        let result = call();
        let time = self.metrics.now().saturating_sub(start);
        let measures = &mut self.measures.borrow_mut()[function];
        measures.calls += 1;
        // Set and not added to, so that a function that calls itself counts once.
        measures.time = time_before + time;
        measures.own_time += time.saturating_sub(self.inner_time.replace(of_caller + time));
        result
    }

    pub fn note_reuse(&self, function: usize) {
        self.measures.borrow_mut()[function].reused += 1;
    }

    pub fn note_obstacle(&self, function: usize, obstacle: UncacheableReason) {
        self.measures.borrow_mut()[function].obstacles.insert(obstacle);
    }

    /// By the function's number.
    pub fn take_measures(&self) -> Vec<FunctionStats> {
        self.measures.take()
    }
}
