//! The sandbox, the API that scripts see, the compiler, and the reuse of decisions. No other module knows Rhai.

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
pub use cache::Observation;
pub use debug::{FunctionStats, Profile, ProfiledFunction, TraceStep};
pub use link::{BOT_FUNCTION, GameHook};
pub use lint::Replacements;
pub use meter::{Deadline, SystemMetrics, with_stack};
pub use runtime::{
    Crowd, Decision, DecisionInputs, DecisionResult, Evaluation, Runtime, RuntimeOptions, ScriptCall, TraceLevel,
};
pub use value::{BoardChange, BotPress, DebugMark, EmittedEvent, EventLocation, Intent, StepKind};
