//! Counts what scripts spend in a tick, since Rhai's own limits miss closures, time and memory.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    CallOperations,
    TickOperations,
    Time,
    Memory,
}

impl Limit {
    pub fn message(self) -> String {
        match self {
            Limit::CallOperations => {
                format!(
                    "past the limit of {} operations in one call; is there an endless loop?",
                    limits::CALL_OPERATIONS
                )
            }
            Limit::TickOperations => format!(
                "past the limit of {} operations in one tick, plus {} for each decision",
                limits::TICK_OPERATIONS,
                limits::DECISION_OPERATIONS
            ),
            Limit::Time => format!("past the time limit of {} s for scripts", limits::TICK_TIME.as_secs()),
            Limit::Memory => {
                format!(
                    "past the memory limit of {} MiB for one tick's scripts",
                    limits::TICK_MEMORY_BYTES / limits::MIB
                )
            }
        }
    }
}

/// Operations are the limit that games meet. Time and memory are backstops for single operations on huge values.
#[derive(Default)]
pub struct Meter {
    /// Memory is measured for the whole process, so each thread that runs scripts brings its own allowance.
    threads: usize,
    tripped: Cell<Option<Limit>>,
    grace_left: Cell<u32>,
    call_operations: Cell<u64>,
    tick_operations_left: Cell<i64>,
    polls_to_skip: Cell<u32>,
    last_poll: Cell<Option<Instant>>,
    call_time: Cell<Duration>,
    tick_time: Cell<Duration>,
    tick_time_earned: Cell<Duration>,
    time_since_weighing: Cell<Duration>,
    first_weight: Cell<Option<usize>>,
}

impl Meter {
    const POLL_EVERY: u32 = 16;
    const GRACE: u32 = 8;
    const WEIGH_EVERY: Duration = Duration::from_millis(1);
    /// A longer gap means that the process was suspended, which is not the script's doing.
    const LONGEST_GAP: Duration = Duration::from_millis(400);

    pub fn new(threads: usize) -> Meter {
        Meter { threads: threads.max(1), ..Meter::default() }
    }

    pub fn begin_tick(&self) {
        self.tripped.set(None);
        self.grace_left.set(Meter::GRACE);
        self.tick_operations_left.set(limits::TICK_OPERATIONS as i64);
        self.polls_to_skip.set(Meter::POLL_EVERY);
        self.last_poll.set(None);
        self.first_weight.set(None);
        for time in [&self.call_time, &self.tick_time, &self.tick_time_earned, &self.time_since_weighing] {
            time.set(Duration::ZERO);
        }
    }

    pub fn begin_call(&self) {
        self.call_operations.set(0);
        self.call_time.set(Duration::ZERO);
    }

    pub fn earn_operations(&self) {
        self.tick_operations_left.update(|left| left + limits::DECISION_OPERATIONS as i64);
    }

    pub fn earn_time(&self) {
        self.tick_time_earned.update(|earned| earned + limits::DECISION_TIME);
    }

    pub fn call_operations(&self) -> u64 {
        self.call_operations.get()
    }

    /// A tripped limit stays tripped for the tick, even if a built-in swallowed the error.
    pub fn tripped(&self) -> Option<Limit> {
        self.tripped.get()
    }

    /// Lets a script that is past a limit run a few operations more, in the hope of stopping it at a known place.
    pub fn grant_grace(&self) -> bool {
        self.grace_left.replace(self.grace_left.get().saturating_sub(1)) > 0
    }

    #[inline]
    pub fn charge(&self, operations: u64) -> Result<(), Limit> {
        self.call_operations.update(|spent| spent + operations);
        self.tick_operations_left.update(|left| left - operations as i64);
        if self.call_operations.get() > limits::CALL_OPERATIONS {
            self.trip(Limit::CallOperations);
        } else if self.tick_operations_left.get() < 0 {
            self.trip(Limit::TickOperations);
        }
        self.poll()
    }

    /// Looks at the clock now and then.
    #[inline]
    pub fn poll(&self) -> Result<(), Limit> {
        match self.polls_to_skip.get() {
            0 => self.check_backstops(),
            left => self.polls_to_skip.set(left - 1),
        }
        self.tripped.get().map_or(Ok(()), Err)
    }

    #[cold]
    fn check_backstops(&self) {
        let now = Instant::now();
        let gap = self.last_poll.replace(Some(now)).map_or(Duration::ZERO, |last| (now - last).min(Meter::LONGEST_GAP));
        // Slow operations are big ones, and a few more of those could exhaust the memory.
        self.polls_to_skip.set(if gap > Meter::WEIGH_EVERY / 2 { 0 } else { Meter::POLL_EVERY });
        for time in [&self.call_time, &self.tick_time, &self.time_since_weighing] {
            time.update(|time| time + gap);
        }
        if self.call_time.get() > limits::TICK_TIME
            || self.tick_time.get() > limits::TICK_TIME + self.tick_time_earned.get()
        {
            self.trip(Limit::Time);
        }
        if self.time_since_weighing.get() > Meter::WEIGH_EVERY {
            self.time_since_weighing.set(Duration::ZERO);
            let weight = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
            let first = self.first_weight.get().unwrap_or(weight);
            self.first_weight.set(Some(first));
            if weight.saturating_sub(first) > limits::TICK_MEMORY_BYTES * self.threads {
                self.trip(Limit::Memory);
            }
        }
    }

    fn trip(&self, limit: Limit) {
        self.tripped.update(|first| first.or(Some(limit)));
    }
}
