//! Calls a game's scripts. `game/` is its only user.
//!
//! Start with `runtime.rs`, which coordinates the other parts. `scripts.rs` loads the scripts, and `executor.rs` makes
//! one call. `decider.rs`, `read_only.rs` and `evaluator.rs` each make one sort of call, and cache the results.

mod analysis;
mod decider;
mod display;
mod evaluator;
mod executor;
mod read_only;
mod runtime;
mod scripts;

pub use decider::{Crowd, Decision, DecisionInputs, DecisionRequest, DecisionResult, TraceLevel, trace_decision};
pub use display::ShownWorld;
pub use evaluator::Evaluation;
pub use runtime::{Runtime, ScriptCall};
pub use scripts::{LoadedScripts, RuntimeOptions};
