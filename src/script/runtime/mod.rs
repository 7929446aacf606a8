//! TODO: say what this folder does, and where to start reading.

mod analysis;
mod calling;
mod crowds;
mod decisions;
mod evaluation;
mod read_only;
mod retries;
mod runtime;
mod speed_report;
mod surveyed;

pub use crowds::Crowd;
pub use decisions::{Decision, DecisionInputs, DecisionResult, TraceLevel};
pub use evaluation::Evaluation;
pub use runtime::{Runtime, RuntimeOptions, ScriptCall};
