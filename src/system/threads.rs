//! Decides how many threads run scripts, and lets one thread pause the others.
//!
//! The system reports memory only for the whole process, so a tick that seems to use too much is measured again while
//! other threads are paused. Work on another thread must therefore run in `run_job`, and call `yield_to_pause` if long.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;

use super::metrics::now;
use crate::limits;

/// Each running job holds a read lock, and a thread that wants to be alone takes the write lock.
static JOBS: RwLock<()> = RwLock::new(());
static PAUSES_WANTED: AtomicUsize = AtomicUsize::new(0);
static ACTIVITY: Mutex<Activity> = Mutex::new(Activity { running_jobs: 0, last_job_ended: None });

struct Activity {
    running_jobs: usize,
    last_job_ended: Option<Duration>,
}

thread_local! {
    static JOB_GUARD: RefCell<Option<RwLockReadGuard<'static, ()>>> = const { RefCell::new(None) };
}

/// Runs work that may overlap with another thread's scripts. The job does not start while a pause is in force.
pub fn run_job<T>(job: impl FnOnce() -> T) -> T {
    with_activity(|activity| activity.running_jobs += 1);
    wait_for_pauses();
    // A job that panics must release its lock too, or a pause could wait for it for ever.
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    JOB_GUARD.set(None);
    with_activity(|activity| {
        activity.running_jobs -= 1;
        activity.last_job_ended = Some(now());
    });
    result.unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Lets a waiting pause go ahead. A long job calls this between its steps, so that the pause need not wait for its end.
#[inline]
pub fn yield_to_pause() {
    if PAUSES_WANTED.load(Ordering::Relaxed) > 0 && JOB_GUARD.take().is_some() {
        wait_for_pauses();
    }
}

fn wait_for_pauses() {
    JOB_GUARD.set(Some(JOBS.read().unwrap_or_else(PoisonError::into_inner)));
}

fn with_activity<T>(work: impl FnOnce(&mut Activity) -> T) -> T {
    work(&mut ACTIVITY.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Whether another thread has been running a job at any time after `since`, which is a reading of `now`.
pub fn others_have_worked(since: Duration) -> bool {
    let own_jobs = usize::from(JOB_GUARD.with_borrow(Option::is_some));
    with_activity(|activity| activity.running_jobs > own_jobs || activity.last_job_ended >= Some(since))
}

/// Waits until the other threads' jobs have ended or yielded. They stay paused until the result is dropped.
pub fn pause_jobs() -> Box<dyn Any> {
    let is_in_job = JOB_GUARD.take().is_some();
    PAUSES_WANTED.fetch_add(1, Ordering::Relaxed);
    let lock = JOBS.write().unwrap_or_else(PoisonError::into_inner);
    PAUSES_WANTED.fetch_sub(1, Ordering::Relaxed);
    Box::new(PauseGuard { lock: Some(lock), is_in_job })
}

/// A pause in force. Dropping it lets the other jobs continue, and resumes this thread's job if it had one.
struct PauseGuard {
    lock: Option<RwLockWriteGuard<'static, ()>>,
    is_in_job: bool,
}

impl Drop for PauseGuard {
    fn drop(&mut self) {
        if self.is_in_job {
            JOB_GUARD.set(self.lock.take().map(RwLockWriteGuard::downgrade));
        }
    }
}

/// Returns a builder for a thread with a stack for scripts. That stack is only reserved, whereas Windows commits the
/// whole of one that is added later.
pub fn script_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(limits::SCRIPT_STACK_BYTES)
}

/// Returns the number of threads asked for, or else one for each core, but no more than fit in the address space.
pub fn thread_count(asked_for: Option<u64>) -> usize {
    // The allocator reserves as much as the stack again for each thread, and the main thread needs its share too.
    const THREAD_BYTES: usize = 2 * limits::SCRIPT_STACK_BYTES + limits::MAX_TICK_MEMORY_BYTES;
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let max = (address_space() / THREAD_BYTES).saturating_sub(1).max(1);
    asked_for.map_or_else(cores, |threads| threads as usize).min(max)
}

/// How many bytes a search may use under `ulimit -v`, leaving room for the threads and for its lists to grow.
pub fn max_search_bytes() -> usize {
    address_space() / 8
}

/// Returns the size of the address space in bytes, which `ulimit -v` limits.
fn address_space() -> usize {
    #[cfg(unix)]
    let cap = rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    let cap = u64::MAX;
    usize::try_from(cap).unwrap_or(usize::MAX)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::script::with_stack;

    /// Jobs belong to the whole process, so these tests take turns.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

    #[test]
    fn a_script_gets_no_new_stack_on_a_script_thread_or_inside_another_call() {
        let stays_on_its_stack = || {
            let outer = 0_u8;
            let distance = with_stack(|| {
                let inner = 0_u8;
                (&raw const outer).addr().abs_diff((&raw const inner).addr())
            });
            distance < 16 * 1024
        };
        assert!(!std::thread::spawn(stays_on_its_stack).join().unwrap());
        assert!(script_thread().spawn(stays_on_its_stack).unwrap().join().unwrap());
        assert!(with_stack(stays_on_its_stack));
    }

    #[test]
    fn only_another_threads_job_since_the_given_moment_counts_as_its_work() {
        let _turn = ONE_AT_A_TIME.lock();
        let before = now();
        std::thread::spawn(|| run_job(|| {})).join().unwrap();
        let after = now() + Duration::from_nanos(1);
        assert!(others_have_worked(before));
        run_job(|| {
            assert!(!others_have_worked(after));
            assert!(std::thread::spawn(move || others_have_worked(after)).join().unwrap());
        });
    }

    #[test]
    fn a_job_that_panics_releases_its_lock() {
        let _turn = ONE_AT_A_TIME.lock();
        assert!(panic::catch_unwind(|| run_job(|| panic!("on purpose"))).is_err());
        assert!(JOB_GUARD.with_borrow(Option::is_none));
    }

    #[test]
    fn a_pause_need_not_wait_for_the_end_of_a_job_that_yields() {
        let _turn = ONE_AT_A_TIME.lock();
        let (begin, began) = mpsc::channel();
        let (finish, may_finish) = mpsc::channel();
        let worker = std::thread::spawn(move || {
            run_job(|| {
                begin.send(()).unwrap();
                while may_finish.try_recv().is_err() {
                    yield_to_pause();
                }
            })
        });
        began.recv().unwrap();
        let pause = pause_jobs();
        finish.send(()).unwrap();
        assert!(!worker.is_finished());
        drop(pause);
        worker.join().unwrap();
    }

    #[test]
    fn a_pause_waits_for_a_running_job_and_holds_up_the_next() {
        let _turn = ONE_AT_A_TIME.lock();
        let (log, logged) = mpsc::channel();
        let (finish, may_finish) = mpsc::channel();
        std::thread::scope(|scope| {
            let log = &log;
            scope.spawn(move || {
                run_job(|| {
                    log.send("first job began").unwrap();
                    may_finish.recv().unwrap();
                    std::thread::yield_now();
                    log.send("first job ended").unwrap();
                })
            });
            assert_eq!(logged.recv(), Ok("first job began"));
            run_job(|| {
                finish.send(()).unwrap();
                let pause = pause_jobs();
                assert!(JOBS.try_read().is_err());
                scope.spawn(|| run_job(|| log.send("second job").unwrap()));
                log.send("alone").unwrap();
                drop(pause);
            });
        });
        assert_eq!(Vec::from_iter(logged.try_iter()), ["first job ended", "alone", "second job"]);
    }
}
