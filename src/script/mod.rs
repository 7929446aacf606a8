//! Loads and runs a game's Rhai scripts. No other module uses Rhai.
//!
//! Start with `program.rs` for how scripts are loaded, and `runtime/` for how they are called. Each part imports only
//! from those before it in this order: `meter`, `value`, `syntax`, `interop`, `link`, `cache`, `context`, `api`,
//! `inference`, `writes`, `lint`, `debug`, `program.rs` and `constants.rs`, `compiler`, `runtime`.

mod api;
mod cache;
mod compiler;
mod constants;
mod context;
mod debug;
mod inference;
mod interop;
mod link;
mod lint;
mod meter;
mod program;
mod runtime;
mod syntax;
#[cfg(test)]
mod tests;
mod value;
mod writes;

pub use api::definitions;
pub use cache::{DisplayResult, Observation};
pub use debug::{FunctionStats, Profile, ProfiledFunction, TraceStep};
pub use link::{BOT_FUNCTION, GameHook};
pub use lint::Replacements;
pub use meter::{Deadline, SystemMetrics, is_past_memory_limit, with_stack};
pub use runtime::{
    Crowd, Decision, DecisionInputs, DecisionRequest, DecisionResult, Evaluation, LoadedScripts, Runtime,
    RuntimeOptions, ScriptCall, ShownWorld, TraceLevel, trace_decision,
};
pub use value::{BoardChange, BotPress, DebugMark, EmittedEvent, EventLocation, Intent, StepKind};
