//! The worker threads of `simulate` and `solve`.
//!
//! Rayon does not fit here. It fails to build a pool if the system refuses one thread, it has no place for a game that
//! cannot leave its thread, and it cannot stream results in order. Also, a Rayon thread that waits runs other tasks in
//! the meantime, which could deadlock the pause in `system/threads.rs`.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use crate::source::Diagnostic;
use crate::system::script_thread;

/// Workers wait while this many chunks of results are unread, so that a slow reader does not fill the memory.
const MAX_UNREAD_CHUNKS: usize = 64;
/// A worker that finishes a task this long after it last sent a chunk sends the next one, full or not.
const CHUNK_INTERVAL: Duration = Duration::from_millis(50);

/// Threads that run numbered tasks. As an iterator, the pool gives the results of tasks 0, 1, 2 and so on. Dropping it
/// stops each thread when that thread next sends results. Do not wait for a result inside `run_job`.
pub struct WorkerPool<Output> {
    threads: usize,
    next_number: u64,
    chunks: Receiver<thread::Result<Vec<(u64, Output)>>>,
    /// The results that have arrived before their turn, by task number.
    waiting: BTreeMap<u64, Output>,
}

impl<Output: Send> WorkerPool<Output> {
    /// Starts a thread for each queue of numbered tasks, until the system refuses one. Each thread calls `new_worker`
    /// once, so a worker may own a game, and ends if it gets `None`. Results come back up to `chunk_size` at a time.
    pub fn start<'scope, Task, Worker: FnMut(Task) -> Output>(
        scope: &'scope Scope<'scope, '_>,
        queues: Vec<impl IntoIterator<Item = (u64, Task)> + Send + 'scope>,
        chunk_size: usize,
        new_worker: &'scope (impl Fn() -> Option<Worker> + Sync),
    ) -> WorkerPool<Output>
    where
        Output: 'scope,
    {
        let (sender, chunks) = mpsc::sync_channel(MAX_UNREAD_CHUNKS);
        let started = queues.into_iter().map_while(|queue| {
            let sender = sender.clone();
            let work = move || {
                let send = |chunk| sender.send(Ok(chunk)).is_ok();
                let served = panic::catch_unwind(AssertUnwindSafe(|| serve(queue, chunk_size, new_worker, send)));
                // The reader must see a panic, or it would wait for ever for the lost result.
                if let Err(payload) = served {
                    _ = sender.send(Err(payload));
                }
            };
            script_thread().spawn_scoped(scope, work).ok()
        });
        WorkerPool { threads: started.count(), next_number: 0, chunks, waiting: BTreeMap::new() }
    }

    /// How many threads the system agreed to start.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The number of the task whose result the iterator gives next.
    pub fn next_number(&self) -> u64 {
        self.next_number
    }
}

impl<Output> Iterator for WorkerPool<Output> {
    type Item = Output;

    fn next(&mut self) -> Option<Output> {
        loop {
            if let Some(output) = self.waiting.remove(&self.next_number) {
                self.next_number += 1;
                return Some(output);
            }
            self.waiting.extend(self.chunks.recv().ok()?.unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
    }
}

/// Runs one thread's tasks, until there are no more or `send` returns false.
fn serve<Task, Output, Worker: FnMut(Task) -> Output>(
    queue: impl IntoIterator<Item = (u64, Task)>,
    chunk_size: usize,
    new_worker: impl Fn() -> Option<Worker>,
    send: impl Fn(Vec<(u64, Output)>) -> bool,
) {
    let Some(mut worker) = new_worker() else { return };
    let (mut chunk, mut last_sent) = (Vec::new(), Instant::now());
    for (number, task) in queue {
        chunk.push((number, worker(task)));
        if chunk.len() >= chunk_size || last_sent.elapsed() > CHUNK_INTERVAL {
            last_sent = Instant::now();
            if !send(std::mem::take(&mut chunk)) {
                return;
            }
        }
    }
    send(chunk);
}

/// Has a pool work through the numbers `0..count`, and calls `on_result` for each in order. An error stops the pool.
pub fn map_in_order<Output: Send, Worker: FnMut(u64) -> Output, E: From<Diagnostic>>(
    count: u64,
    threads: usize,
    chunk_size: usize,
    new_worker: impl Fn() -> Option<Worker> + Sync,
    on_result: impl FnMut(Output) -> Result<(), E>,
) -> Result<(), E> {
    let next = AtomicU64::new(0);
    let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&number| number < count);
    let queues = vec![numbers.map(|number| (number, number)); count.min(threads as u64) as usize];
    thread::scope(|scope| {
        let mut pool = WorkerPool::start(scope, queues, chunk_size, &new_worker);
        pool.try_for_each(on_result)?;
        if pool.next_number < count { Err(Diagnostic::error("cannot start any worker thread").into()) } else { Ok(()) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_an_error_stops_the_endless_work() {
        let mut seen = Vec::new();
        let on_result = |number| {
            seen.push(number);
            if number < 999 { Ok(()) } else { Err(Diagnostic::error("enough")) }
        };
        assert_eq!(map_in_order(u64::MAX, 3, 7, || Some(|number| number), on_result).unwrap_err().message, "enough");
        assert_eq!(seen, Vec::from_iter(0..1000));
    }

    #[test]
    #[should_panic(expected = "task 5")]
    fn a_workers_panic_reaches_the_reader() {
        _ = map_in_order(u64::MAX, 3, 1, || Some(|number| assert!(number != 5, "task 5")), Ok::<(), Diagnostic>);
    }
}
