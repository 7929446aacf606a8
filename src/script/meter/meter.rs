//! Counts what scripts spend in a tick, since Rhai's own limits miss closures, time and memory.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use super::metrics::SystemMetrics;
use super::stack::{is_stack_short, with_stack};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExceededLimit {
    CallOperations,
    TickOperations,
    Time,
    Memory,
    Stack,
}

impl ExceededLimit {
    pub fn message(self) -> String {
        match self {
            ExceededLimit::CallOperations => {
                format!(
                    "past the limit of {} operations in one call; is there an endless loop?",
                    limits::CALL_OPERATIONS
                )
            }
            ExceededLimit::TickOperations => format!(
                "past the limit of {} operations in one tick, plus {} for each decision",
                limits::TICK_OPERATIONS,
                limits::DECISION_OPERATIONS
            ),
            ExceededLimit::Time => format!("past the time limit of {} s for scripts", limits::TICK_TIME.as_secs_f64()),
            ExceededLimit::Stack => "past the limit of calls, expressions and values inside each other".to_owned(),
            ExceededLimit::Memory => {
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
pub struct Meter {
    metrics: Arc<dyn SystemMetrics>,
    /// Keeps the host's other threads still, for the rest of a tick during which the process grew too much.
    others_paused: RefCell<Option<Box<dyn Any>>>,
    tripped: Cell<Option<ExceededLimit>>,
    grace_left: Cell<u32>,
    call_operations: Cell<u64>,
    tick_operations_left: Cell<i64>,
    polls_to_skip: Cell<u32>,
    last_poll: Cell<Option<Duration>>,
    call_time: Cell<Duration>,
    tick_time: Cell<Duration>,
    /// By decisions, since the latest reading. `None` once the tick has gone on to further steps, which may never end.
    time_earned: Cell<Option<Duration>>,
    /// Whether Rhai's interpreter has run a function in this call.
    has_interpreted: Cell<bool>,
    time_since_reading: Cell<Duration>,
    reading: Cell<Option<Reading>>,
}

/// What the system said when it was last asked in this tick.
#[derive(Clone, Copy)]
struct Reading {
    processor_time: Duration,
    baseline: Baseline,
}

/// What growth is measured from: the tick's first reading, or the one taken when the other threads were paused.
#[derive(Clone, Copy)]
struct Baseline {
    moment: Duration,
    memory_bytes: usize,
}

impl Meter {
    const POLL_EVERY: u32 = 16;
    const GRACE: u32 = 8;
    /// Asking the system is slow, so the wall clock says when it is worth it.
    const READ_EVERY: Duration = Duration::from_millis(1);

    pub fn new(metrics: Arc<dyn SystemMetrics>) -> Meter {
        Meter {
            metrics,
            others_paused: RefCell::default(),
            tripped: Cell::default(),
            grace_left: Cell::default(),
            call_operations: Cell::default(),
            tick_operations_left: Cell::default(),
            polls_to_skip: Cell::default(),
            last_poll: Cell::default(),
            call_time: Cell::default(),
            tick_time: Cell::default(),
            time_earned: Cell::default(),
            has_interpreted: Cell::default(),
            time_since_reading: Cell::default(),
            reading: Cell::default(),
        }
    }

    /// Runs `work` with the allowances of one tick, and with the stack that scripts need.
    #[inline]
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> T {
        self.begin_tick();
        let result = with_stack(work);
        self.others_paused.take();
        result
    }

    fn begin_tick(&self) {
        self.undo_tick();
        self.polls_to_skip.set(Meter::POLL_EVERY);
        self.last_poll.set(None);
        self.reading.set(None);
        for time in [&self.call_time, &self.tick_time, &self.time_since_reading] {
            time.set(Duration::ZERO);
        }
    }

    /// Takes back the tick's operations, and not its time.
    pub fn undo_tick(&self) {
        self.undo_call();
        self.tick_operations_left.set(limits::TICK_OPERATIONS as i64);
        self.time_earned.set(Some(Duration::ZERO));
    }

    /// The same for the latest call.
    pub fn undo_call(&self) {
        self.refund(self.call_operations.get());
        self.tripped.set(None);
        self.grace_left.set(Meter::GRACE);
    }

    pub fn refund(&self, operations: u64) {
        self.call_operations.update(|spent| spent - operations);
        self.tick_operations_left.update(|left| left + operations as i64);
    }

    #[inline]
    pub fn begin_call(&self) {
        self.call_operations.set(0);
        self.call_time.set(Duration::ZERO);
    }

    pub fn earn_operations(&self) {
        self.tick_operations_left.update(|left| left + limits::DECISION_OPERATIONS as i64);
    }

    #[inline]
    pub fn begin_decision(&self) {
        self.begin_call();
        self.earn_operations();
        self.has_interpreted.set(false);
    }

    pub fn note_interpreter(&self) {
        self.has_interpreted.set(true);
    }

    /// For a decision that was run. It earns the same time whether or not reuse is on.
    pub fn end_decision(&self) {
        let time = if self.has_interpreted.get() { limits::INTERPRETED_DECISION_TIME } else { limits::DECISION_TIME };
        self.time_earned.update(|earned| Some(earned? + time));
    }

    pub fn stop_earning_time(&self) {
        self.time_earned.set(None);
    }

    pub fn call_operations(&self) -> u64 {
        self.call_operations.get()
    }

    /// For decisions that were reused, and charged in bulk.
    pub fn set_tick_operations_left(&self, tick_operations_left: i64) {
        self.tick_operations_left.set(tick_operations_left);
    }

    pub fn tick_operations_left(&self) -> i64 {
        self.tick_operations_left.get()
    }

    /// A tripped limit stays tripped for the tick, even if a built-in swallowed the error.
    pub fn tripped(&self) -> Option<ExceededLimit> {
        self.tripped.get()
    }

    /// Lets a script that is past a limit run a few operations more, in the hope of stopping it at a known place.
    pub fn grant_grace(&self) -> bool {
        self.grace_left.replace(self.grace_left.get().saturating_sub(1)) > 0
    }

    #[inline]
    pub fn charge(&self, operations: u64) -> Result<(), ExceededLimit> {
        self.call_operations.update(|spent| spent + operations);
        self.tick_operations_left.update(|left| left - operations as i64);
        if self.call_operations.get() > limits::CALL_OPERATIONS {
            self.trip(ExceededLimit::CallOperations);
        } else if self.tick_operations_left.get() < 0 {
            self.trip(ExceededLimit::TickOperations);
        }
        self.poll()
    }

    /// Looks at the clock now and then.
    #[inline]
    pub fn poll(&self) -> Result<(), ExceededLimit> {
        match self.polls_to_skip.get() {
            0 => self.check_backstops(),
            left => self.polls_to_skip.set(left - 1),
        }
        self.tripped.get().map_or(Ok(()), Err)
    }

    /// For before work that is slow by itself.
    pub fn poll_now(&self) -> Result<(), ExceededLimit> {
        self.polls_to_skip.set(0);
        self.poll()
    }

    #[cold]
    fn check_backstops(&self) {
        if is_stack_short() {
            self.trip(ExceededLimit::Stack);
        }
        let now = self.metrics.now();
        let gap = self.last_poll.replace(Some(now)).map_or(Duration::ZERO, |last| now.saturating_sub(last));
        // Slow operations are big ones, and a few more of those could exhaust the memory.
        self.polls_to_skip.set(if gap > Meter::READ_EVERY / 2 { 0 } else { Meter::POLL_EVERY });
        self.time_since_reading.update(|time| time + gap);
        if self.time_since_reading.get() > Meter::READ_EVERY {
            self.time_since_reading.set(Duration::ZERO);
            self.take_reading(now);
        }
    }

    fn take_reading(&self, moment: Duration) {
        let processor_time = self.metrics.processor_time();
        let memory_bytes = self.metrics.memory_bytes();
        let last =
            self.reading.get().unwrap_or(Reading { processor_time, baseline: Baseline { moment, memory_bytes } });
        self.reading.set(Some(Reading { processor_time, ..last }));
        let passed = processor_time.saturating_sub(last.processor_time);
        self.call_time.update(|time| time + passed);
        // What decisions leave of their time lapses, and does not go to a hook.
        let earned = self.time_earned.replace(self.time_earned.get().map(|_| Duration::ZERO));
        self.tick_time.update(|time| time + passed.saturating_sub(earned.unwrap_or_default()));
        if self.call_time.get().max(self.tick_time.get()) > limits::TICK_TIME {
            self.trip(ExceededLimit::Time);
        }
        if memory_bytes.saturating_sub(last.baseline.memory_bytes) > limits::TICK_MEMORY_BYTES {
            self.suspect_memory(last.baseline.moment, processor_time);
        }
    }

    /// If other threads have worked, the growth may be theirs. The tick then fails only if it grows as much again alone.
    fn suspect_memory(&self, since: Duration, processor_time: Duration) {
        let mut others_paused = self.others_paused.borrow_mut();
        if others_paused.is_none()
            && let Some(pause) = self.metrics.pause_other_threads(since)
        {
            *others_paused = Some(pause);
            let baseline = Baseline { moment: self.metrics.now(), memory_bytes: self.metrics.memory_bytes() };
            self.reading.set(Some(Reading { processor_time, baseline }));
        } else {
            self.trip(ExceededLimit::Memory);
        }
    }

    fn trip(&self, limit: ExceededLimit) {
        self.tripped.update(|first| first.or(Some(limit)));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// A machine on which the test says what happens between two polls.
    #[derive(Debug, Default)]
    struct Machine {
        readings: Mutex<Readings>,
        /// Shared with the pause while there is one. `None` on a host without other threads.
        others: Option<Arc<()>>,
    }

    #[derive(Debug, Default)]
    struct Readings {
        now: Duration,
        processor_time: Duration,
        memory_bytes: usize,
    }

    impl Machine {
        fn others_are_running(&self) -> bool {
            self.others.as_ref().is_some_and(|others| Arc::strong_count(others) == 1)
        }
    }

    impl SystemMetrics for Machine {
        fn now(&self) -> Duration {
            self.readings.lock().unwrap().now
        }

        fn processor_time(&self) -> Duration {
            self.readings.lock().unwrap().processor_time
        }

        fn memory_bytes(&self) -> usize {
            self.readings.lock().unwrap().memory_bytes
        }

        fn pause_other_threads(&self, _: Duration) -> Option<Box<dyn Any>> {
            Some(Box::new(self.others.clone()?))
        }
    }

    /// Polls through a tick of ten seconds, until a limit trips.
    fn tick(machine: &Arc<Machine>, between_polls: impl Fn(&mut Readings)) -> Result<(), ExceededLimit> {
        let meter = Meter::new(machine.clone());
        let poll = |_| {
            let mut readings = machine.readings.lock().unwrap();
            readings.now += Duration::from_millis(10);
            between_polls(&mut readings);
            drop(readings);
            meter.poll()
        };
        let result = meter.measure(|| (0..1000).try_for_each(poll));
        assert_eq!(machine.others_are_running(), machine.others.is_some(), "the pause outlasted the tick");
        result
    }

    #[test]
    fn only_time_on_the_processor_counts() {
        assert_eq!(tick(&Arc::default(), |_| {}), Ok(()));
        assert_eq!(tick(&Arc::default(), |readings| readings.processor_time = readings.now), Err(ExceededLimit::Time));
    }

    #[test]
    fn memory_that_other_threads_take_does_not_fail_a_tick() {
        let machine = Arc::new(Machine { others: Some(Arc::default()), ..Machine::default() });
        let others_grow = |readings: &mut Readings| {
            if machine.others_are_running() {
                readings.memory_bytes += 200 * limits::MIB;
            }
        };
        assert_eq!(tick(&machine, others_grow), Ok(()));
    }

    #[test]
    fn memory_that_the_tick_takes_fails_it_with_or_without_other_threads() {
        for (others, max_mib) in [(None, 170), (Some(Arc::default()), 300)] {
            let machine = Arc::new(Machine { others, ..Machine::default() });
            assert_eq!(tick(&machine, |readings| readings.memory_bytes += limits::MIB), Err(ExceededLimit::Memory));
            assert!((128..max_mib).contains(&(machine.memory_bytes() / limits::MIB)));
        }
    }
}
