//! Lets one thread have the process to itself for a moment, so that it can tell its own use of memory from others'.

use std::any::Any;
use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::time::Duration;

use super::clock;
use crate::limits;

/// Each running job holds a read lock, and a thread that wants to be alone takes the write lock.
static JOBS: RwLock<()> = RwLock::new(());
static PAUSES_WANTED: AtomicUsize = AtomicUsize::new(0);
static ACTIVITY: Mutex<Activity> = Mutex::new(Activity { jobs_under_way: 0, last_job_ended: None });

struct Activity {
    jobs_under_way: usize,
    last_job_ended: Option<Duration>,
}

thread_local! {
    static OWN_JOB: RefCell<Option<RwLockReadGuard<'static, ()>>> = const { RefCell::new(None) };
}

/// For work that runs beside a thread with scripts. It does not start while another thread wants to be alone.
pub fn run_job<T>(job: impl FnOnce() -> T) -> T {
    with_activity(|activity| activity.jobs_under_way += 1);
    wait_for_pauses();
    let result = job();
    OWN_JOB.set(None);
    with_activity(|activity| {
        activity.jobs_under_way -= 1;
        activity.last_job_ended = Some(clock::now());
    });
    result
}

/// A long job calls this between its steps, so that a thread that wants to be alone need not wait for its end.
#[inline]
pub fn give_way() {
    if PAUSES_WANTED.load(Ordering::Relaxed) > 0 && OWN_JOB.take().is_some() {
        wait_for_pauses();
    }
}

fn wait_for_pauses() {
    OWN_JOB.set(Some(JOBS.read().unwrap_or_else(PoisonError::into_inner)));
}

fn with_activity<T>(work: impl FnOnce(&mut Activity) -> T) -> T {
    work(&mut ACTIVITY.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Whether another thread has had a job under way at any time since that reading of the clock.
pub fn others_have_worked(since: Duration) -> bool {
    let own_jobs = usize::from(OWN_JOB.with_borrow(Option::is_some));
    with_activity(|activity| activity.jobs_under_way > own_jobs || activity.last_job_ended >= Some(since))
}

/// Waits until the other threads' jobs are done or have given way. They stay so until the result is dropped.
pub fn pause_jobs() -> Box<dyn Any> {
    let is_in_job = OWN_JOB.take().is_some();
    PAUSES_WANTED.fetch_add(1, Ordering::Relaxed);
    let lock = JOBS.write().unwrap_or_else(PoisonError::into_inner);
    PAUSES_WANTED.fetch_sub(1, Ordering::Relaxed);
    Box::new(Alone { lock: Some(lock), is_in_job })
}

struct Alone {
    lock: Option<RwLockWriteGuard<'static, ()>>,
    is_in_job: bool,
}

impl Drop for Alone {
    fn drop(&mut self) {
        if self.is_in_job {
            OWN_JOB.set(self.lock.take().map(RwLockWriteGuard::downgrade));
        }
    }
}

/// For a thread that runs scripts. Its stack is only reserved, whereas Windows commits all of one that is made later.
pub fn script_thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(limits::STACK_BYTES)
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
        let before = clock::now();
        std::thread::spawn(|| run_job(|| {})).join().unwrap();
        let after = clock::now() + Duration::from_nanos(1);
        assert!(others_have_worked(before));
        run_job(|| {
            assert!(!others_have_worked(after));
            assert!(std::thread::spawn(move || others_have_worked(after)).join().unwrap());
        });
    }

    #[test]
    fn a_pause_need_not_wait_for_the_end_of_a_job_that_gives_way() {
        let _turn = ONE_AT_A_TIME.lock();
        let (begin, began) = mpsc::channel();
        let (finish, may_finish) = mpsc::channel();
        let worker = std::thread::spawn(move || {
            run_job(|| {
                begin.send(()).unwrap();
                while may_finish.try_recv().is_err() {
                    give_way();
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
