//! TODO: say what this folder does, and where to start reading.

mod meter;
mod metrics;
mod stack;

pub use meter::{ExceededLimit, Meter};
pub use metrics::{Deadline, SystemMetrics};
pub use stack::with_stack;
