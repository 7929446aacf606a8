//! Keeps scripts within their limits on operations, time, memory and stack. Start with `meter.rs`.

mod meter;
mod metrics;
mod stack;

pub use meter::{ExceededLimit, Meter, is_past_memory_limit};
pub use metrics::{Deadline, SystemMetrics};
pub use stack::with_stack;
