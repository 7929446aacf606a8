//! Enforces the limits on scripts. Rhai's own limits do not cover time, memory, or operations inside closures.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use super::metrics::SystemMetrics;
use super::stack::{is_stack_short, with_stack};
use crate::limits;
use crate::source::Diagnostic;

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
                let limit = limits::MAX_CALL_OPERATIONS;
                format!("past the limit of {limit} operations in one call; is there an endless loop?")
            }
            ExceededLimit::TickOperations => {
                let (base, extra) = (limits::MAX_TICK_OPERATIONS, limits::EXTRA_OPERATIONS_PER_DECISION);
                format!("past the limit of {base} operations in one tick, plus {extra} for each decision")
            }
            ExceededLimit::Time => {
                format!("past the time limit of {} s for scripts", limits::MAX_TICK_TIME.as_secs_f64())
            }
            ExceededLimit::Stack => "past the limit of calls, expressions and values inside each other".to_owned(),
            ExceededLimit::Memory => {
                let limit = limits::MAX_TICK_MEMORY_BYTES / limits::MIB;
                format!("{PAST_MEMORY_LIMIT} of {limit} MiB for one tick's scripts")
            }
        }
    }
}

const PAST_MEMORY_LIMIT: &str = "past the memory limit";

/// Whether a script was stopped at the limit on memory. That limit is on the growth of the process, which seldom
/// shrinks again, so a caller that went on trying such a script would let it take more memory each time.
pub fn is_past_memory_limit(error: &Diagnostic) -> bool {
    error.message.contains(PAST_MEMORY_LIMIT)
}

/// Counts the operations, time and memory that scripts use in one tick.
///
/// Games normally meet only the limit on operations. Time and memory are backstops for single operations on huge
/// values. Time is this thread's processor time, so that a busy machine cannot fail a tick.
pub struct Meter {
    metrics: Arc<dyn SystemMetrics>,
    /// Pauses the host's other threads for the rest of a tick during which the process grew too much.
    others_paused: RefCell<Option<Box<dyn Any>>>,
    tripped: Cell<Option<ExceededLimit>>,
    grace_left: Cell<u32>,
    call_operations: Cell<u64>,
    tick_operations_left: Cell<i64>,
    polls_to_skip: Cell<u32>,
    last_poll: Cell<Option<Duration>>,
    call_time: Cell<Duration>,
    tick_time: Cell<Duration>,
    /// The time that decisions earned since the latest sample. `None` in a turn's further steps, which may never end.
    time_earned: Cell<Option<Duration>>,
    /// Whether Rhai's interpreter has run a function in this call.
    has_interpreted: Cell<bool>,
    time_since_sample: Cell<Duration>,
    sample: Cell<Option<Sample>>,
}

/// The latest measurement of the system in this tick.
#[derive(Clone, Copy)]
struct Sample {
    processor_time: Duration,
    /// When `baseline_bytes` was read: at the tick's first sample, or when the other threads were paused.
    baseline_time: Duration,
    /// The memory in use from which growth is measured.
    baseline_bytes: usize,
}

impl Meter {
    const POLL_EVERY: u32 = 16;
    const GRACE_OPERATIONS: u32 = 8;
    /// How often processor time and memory are sampled, by the wall clock. Sampling them is slow.
    const SAMPLE_EVERY: Duration = Duration::from_millis(1);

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
            time_since_sample: Cell::default(),
            sample: Cell::default(),
        }
    }

    /// Runs `work` with the budget of one tick, and with the stack that scripts need.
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
        self.sample.set(None);
        for time in [&self.call_time, &self.tick_time, &self.time_since_sample] {
            time.set(Duration::ZERO);
        }
    }

    /// Refunds the tick's operations, but not its time, so that it can be run again.
    pub fn undo_tick(&self) {
        self.undo_call();
        self.tick_operations_left.set(limits::MAX_TICK_OPERATIONS as i64);
        self.time_earned.set(Some(Duration::ZERO));
    }

    /// Refunds the latest call's operations, but not its time, and clears any exceeded limit.
    pub fn undo_call(&self) {
        self.refund(self.call_operations.get());
        self.tripped.set(None);
        self.grace_left.set(Meter::GRACE_OPERATIONS);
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

    /// Adds one decision's extra operations to the tick's budget.
    pub fn earn_operations(&self) {
        self.tick_operations_left.update(|left| left + limits::EXTRA_OPERATIONS_PER_DECISION as i64);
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

    /// Adds to the tick's time for a decision that was run. The amount does not depend on the cache.
    pub fn end_decision(&self) {
        let time = if self.has_interpreted.get() {
            limits::FREE_INTERPRETED_DECISION_TIME
        } else {
            limits::FREE_DECISION_TIME
        };
        self.time_earned.update(|earned| Some(earned? + time));
    }

    pub fn stop_earning_time(&self) {
        self.time_earned.set(None);
    }

    pub fn call_operations(&self) -> u64 {
        self.call_operations.get()
    }

    /// Charges for a batch of cached decisions, whose operations the caller has counted.
    pub fn set_tick_operations_left(&self, tick_operations_left: i64) {
        self.tick_operations_left.set(tick_operations_left);
    }

    pub fn tick_operations_left(&self) -> i64 {
        self.tick_operations_left.get()
    }

    /// The first limit exceeded in this tick. It stays set even if a built-in function swallowed the error.
    pub fn tripped(&self) -> Option<ExceededLimit> {
        self.tripped.get()
    }

    /// Whether a script that is past a limit may run one more operation. It may then fail where Rhai has a position.
    pub fn grant_grace(&self) -> bool {
        self.grace_left.replace(self.grace_left.get().saturating_sub(1)) > 0
    }

    #[inline]
    pub fn charge(&self, operations: u64) -> Result<(), ExceededLimit> {
        self.call_operations.update(|spent| spent + operations);
        self.tick_operations_left.update(|left| left - operations as i64);
        if self.call_operations.get() > limits::MAX_CALL_OPERATIONS {
            self.trip(ExceededLimit::CallOperations);
        } else if self.tick_operations_left.get() < 0 {
            self.trip(ExceededLimit::TickOperations);
        }
        self.poll()
    }

    /// Fails if a limit is exceeded. Only some calls check time, memory and stack, so this is cheap.
    #[inline]
    pub fn poll(&self) -> Result<(), ExceededLimit> {
        match self.polls_to_skip.get() {
            0 => self.check_backstops(),
            left => self.polls_to_skip.set(left - 1),
        }
        self.tripped.get().map_or(Ok(()), Err)
    }

    /// Like `poll`, but always checks the clock. Call it before work that is slow by itself.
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
        // Slow operations work on big values, and a few more of them could exhaust the memory.
        self.polls_to_skip.set(if gap > Meter::SAMPLE_EVERY / 2 { 0 } else { Meter::POLL_EVERY });
        self.time_since_sample.update(|time| time + gap);
        if self.time_since_sample.get() > Meter::SAMPLE_EVERY {
            self.time_since_sample.set(Duration::ZERO);
            self.take_sample(now);
        }
    }

    fn take_sample(&self, now: Duration) {
        let processor_time = self.metrics.processor_time();
        let memory_bytes = self.metrics.memory_bytes();
        let first = Sample { processor_time, baseline_time: now, baseline_bytes: memory_bytes };
        let last = self.sample.get().unwrap_or(first);
        self.sample.set(Some(Sample { processor_time, ..last }));
        let passed = processor_time.saturating_sub(last.processor_time);
        self.call_time.update(|time| time + passed);
        // Time that decisions earned but did not use is dropped, so that a hook cannot spend it.
        let earned = self.time_earned.replace(self.time_earned.get().map(|_| Duration::ZERO));
        self.tick_time.update(|time| time + passed.saturating_sub(earned.unwrap_or_default()));
        if self.call_time.get().max(self.tick_time.get()) > limits::MAX_TICK_TIME {
            self.trip(ExceededLimit::Time);
        }
        if memory_bytes.saturating_sub(last.baseline_bytes) > limits::MAX_TICK_MEMORY_BYTES {
            self.on_memory_growth(last.baseline_time, processor_time);
        }
    }

    /// Handles too much memory growth. If other threads may have caused it, they are paused and the count restarts.
    fn on_memory_growth(&self, since: Duration, processor_time: Duration) {
        let mut others_paused = self.others_paused.borrow_mut();
        if others_paused.is_none()
            && let Some(pause) = self.metrics.pause_other_threads(since)
        {
            *others_paused = Some(pause);
            let (baseline_time, baseline_bytes) = (self.metrics.now(), self.metrics.memory_bytes());
            self.sample.set(Some(Sample { processor_time, baseline_time, baseline_bytes }));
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

    /// Fake readings, which a test changes between two polls.
    #[derive(Debug, Default)]
    struct Readings {
        now: Duration,
        processor_time: Duration,
        memory_bytes: usize,
        /// A pause holds a clone of this while it lasts. `None` on a host without other threads.
        others: Option<Arc<()>>,
    }

    impl Readings {
        fn others_are_running(&self) -> bool {
            self.others.as_ref().is_some_and(|others| Arc::strong_count(others) == 1)
        }
    }

    impl SystemMetrics for Mutex<Readings> {
        fn now(&self) -> Duration {
            self.lock().unwrap().now
        }

        fn processor_time(&self) -> Duration {
            self.lock().unwrap().processor_time
        }

        fn memory_bytes(&self) -> usize {
            self.lock().unwrap().memory_bytes
        }

        fn pause_other_threads(&self, _: Duration) -> Option<Box<dyn Any>> {
            Some(Box::new(self.lock().unwrap().others.clone()?))
        }
    }

    /// Polls through a tick of ten seconds, until a limit is exceeded. Also returns the memory in use at the end.
    fn tick(others: Option<Arc<()>>, between_polls: fn(&mut Readings)) -> (Result<(), ExceededLimit>, usize) {
        let metrics = Arc::new(Mutex::new(Readings { others, ..Readings::default() }));
        let meter = Meter::new(metrics.clone());
        let poll = |_| {
            metrics.lock().unwrap().now += Duration::from_millis(10);
            between_polls(&mut metrics.lock().unwrap());
            meter.poll()
        };
        let result = meter.measure(|| (0..1000).try_for_each(poll));
        let readings = metrics.lock().unwrap();
        assert_eq!(readings.others_are_running(), readings.others.is_some(), "the pause outlasted the tick");
        (result, readings.memory_bytes)
    }

    #[test]
    fn only_time_on_the_processor_counts() {
        assert_eq!(tick(None, |_| {}).0, Ok(()));
        assert_eq!(tick(None, |readings| readings.processor_time = readings.now).0, Err(ExceededLimit::Time));
    }

    #[test]
    fn memory_that_other_threads_take_does_not_fail_a_tick() {
        let others_grow = |readings: &mut Readings| {
            if readings.others_are_running() {
                readings.memory_bytes += 200 * limits::MIB;
            }
        };
        assert_eq!(tick(Some(Arc::default()), others_grow).0, Ok(()));
    }

    #[test]
    fn memory_that_the_tick_takes_fails_it_with_or_without_other_threads() {
        for (others, max_mib) in [(None, 170), (Some(Arc::default()), 300)] {
            let (result, memory_bytes) = tick(others, |readings| readings.memory_bytes += limits::MIB);
            assert_eq!(result, Err(ExceededLimit::Memory));
            assert!((128..max_mib).contains(&(memory_bytes / limits::MIB)));
        }
    }
}
