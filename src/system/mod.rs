//! The process: its clocks, memory, threads and standard error.

mod gauges;
pub mod terminal;
mod threads;

pub use gauges::SystemGauges;
pub use threads::{run_job, threads_that_fit};
