//! The process: its clocks, memory, threads and standard error.

mod clock;
mod gauges;
pub mod terminal;
mod threads;

pub use gauges::SystemGauges;
pub use threads::{give_way, run_job, script_thread, threads_that_fit};
