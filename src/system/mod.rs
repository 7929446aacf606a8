//! The process: its clocks, memory, threads and standard error.

mod clock;
mod gauges;
pub mod terminal;
mod threads;

pub use gauges::SystemGauges;
pub use threads::{give_way, memory_that_fits, run_job, script_thread, thread_count};
