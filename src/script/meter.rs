//! Counts what scripts spend in a tick, since Rhai's own limits miss closures, time and memory.

use std::cell::Cell;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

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
            Limit::Time => format!("past the time limit of {} s for scripts", limits::TICK_TIME.as_secs_f64()),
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
///
/// Time is this thread's share of the processor, so that a busy machine cannot fail a tick.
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
    time_since_reading: Cell<Duration>,
    reading: Cell<Option<Reading>>,
}

/// What the system said when it was last asked in this tick.
#[derive(Clone, Copy)]
struct Reading {
    processor_time: Duration,
    /// From the tick's first reading.
    first_memory_bytes: usize,
}

impl Meter {
    const POLL_EVERY: u32 = 16;
    const GRACE: u32 = 8;
    /// Asking the system is slow, so the wall clock says when it is worth it.
    const READ_EVERY: Duration = Duration::from_millis(1);

    pub fn new(threads: usize) -> Meter {
        Meter { threads: threads.max(1), ..Meter::default() }
    }

    pub fn begin_tick(&self) {
        self.tripped.set(None);
        self.grace_left.set(Meter::GRACE);
        self.tick_operations_left.set(limits::TICK_OPERATIONS as i64);
        self.polls_to_skip.set(Meter::POLL_EVERY);
        self.last_poll.set(None);
        self.reading.set(None);
        for time in [&self.call_time, &self.tick_time, &self.tick_time_earned, &self.time_since_reading] {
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
        let gap = self.last_poll.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        // Slow operations are big ones, and a few more of those could exhaust the memory.
        self.polls_to_skip.set(if gap > Meter::READ_EVERY / 2 { 0 } else { Meter::POLL_EVERY });
        self.time_since_reading.update(|time| time + gap);
        if self.time_since_reading.get() > Meter::READ_EVERY {
            self.time_since_reading.set(Duration::ZERO);
            self.take_reading();
        }
    }

    fn take_reading(&self) {
        let processor_time = ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration());
        let memory_bytes = memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem);
        let last = self.reading.get().unwrap_or(Reading { processor_time, first_memory_bytes: memory_bytes });
        self.reading.set(Some(Reading { processor_time, ..last }));
        for time in [&self.call_time, &self.tick_time] {
            time.update(|time| time + processor_time.saturating_sub(last.processor_time));
        }
        if self.call_time.get() > limits::TICK_TIME
            || self.tick_time.get() > limits::TICK_TIME + self.tick_time_earned.get()
        {
            self.trip(Limit::Time);
        }
        if memory_bytes.saturating_sub(last.first_memory_bytes) > limits::TICK_MEMORY_BYTES * self.threads {
            self.trip(Limit::Memory);
        }
    }

    fn trip(&self, limit: Limit) {
        self.tripped.update(|first| first.or(Some(limit)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_time_on_the_processor_counts() {
        // Other tests share the process's memory.
        let meter = Meter::new(1000);
        meter.begin_tick();
        for _ in 0..4 * Meter::POLL_EVERY {
            std::thread::sleep(limits::TICK_TIME / 20);
            assert_eq!(meter.poll(), Ok(()));
        }
        let began = ThreadTime::now();
        while meter.poll().is_ok() && began.elapsed() < 10 * limits::TICK_TIME {}
        assert_eq!(meter.tripped(), Some(Limit::Time));
    }
}
