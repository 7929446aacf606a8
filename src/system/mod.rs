//! The process: its clocks, memory, threads and standard error.

mod capacity;
mod clock;
mod metrics;
pub mod terminal;
mod thread_memory;
mod threads;

pub use capacity::{memory_that_fits, thread_count};
pub use metrics::{LibraryMetrics, ProcessMetrics};
pub use terminal::Visible;
pub use threads::{give_way, run_job, script_thread};
