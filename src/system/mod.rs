//! The process's clocks, memory, threads and standard error.
//!
//! Start at `metrics.rs`, which gives the script meter its readings. `threads.rs` lets the meter pause other threads.

mod metrics;
pub mod terminal;
mod thread_memory;
mod threads;

pub use metrics::{LibraryMetrics, ProcessMetrics};
pub use terminal::EscapingWriter;
pub use threads::{max_search_bytes, run_job, script_thread, thread_count, yield_to_pause};
