//! Lets one thread have the process to itself for a moment, so that it can tell its own use of memory from others'.

use std::any::Any;
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::limits;

/// Each running job holds a read lock, and a thread that wants to be alone takes the write lock.
static JOBS: RwLock<()> = RwLock::new(());
static HAS_RUN_JOBS: AtomicBool = AtomicBool::new(false);

thread_local! {
    static OWN_JOB: RefCell<Option<RwLockReadGuard<'static, ()>>> = const { RefCell::new(None) };
}

/// For work that runs beside a thread with scripts. It does not start while another thread wants to be alone.
pub fn run_job<T>(job: impl FnOnce() -> T) -> T {
    HAS_RUN_JOBS.store(true, Ordering::Relaxed);
    OWN_JOB.set(Some(JOBS.read().unwrap_or_else(PoisonError::into_inner)));
    let result = job();
    OWN_JOB.set(None);
    result
}

/// Waits until the other threads' jobs are done or waiting here too. They stay so until the result is dropped.
pub fn pause_jobs() -> Option<Box<dyn Any>> {
    if !HAS_RUN_JOBS.load(Ordering::Relaxed) {
        return None;
    }
    let is_in_job = OWN_JOB.take().is_some();
    let lock = JOBS.write().unwrap_or_else(PoisonError::into_inner);
    Some(Box::new(Alone { lock: Some(lock), is_in_job }))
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

/// How many threads can run scripts under a cap on the process's address space, such as `ulimit -v` sets.
pub fn threads_that_fit() -> usize {
    // The allocator reserves as much as the stack again for each thread, and the main thread needs its share too.
    const THREAD_BYTES: u64 = (2 * limits::STACK_BYTES + limits::TICK_MEMORY_BYTES) as u64;
    #[cfg(unix)]
    let cap = rlimit::Resource::AS.get_soft().unwrap_or(u64::MAX);
    #[cfg(not(unix))]
    let cap = u64::MAX;
    usize::try_from(cap / THREAD_BYTES).unwrap_or(usize::MAX).saturating_sub(1).max(1)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_pause_waits_for_a_running_job_and_holds_up_the_next() {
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
