//! Helps a modder to understand scripts: error messages, the inspector's traces of decisions, and the profile.
//!
//! For errors, start with `explain.rs`. For the inspector, start with `tracing.rs`.

mod blame;
mod explain;
mod profile;
mod trace_step;
mod tracing;

pub use blame::{CalledFunction, blame};
pub use explain::{ErrorExplainer, ScriptFailure};
pub use profile::{FunctionStats, Profile, ProfiledFunction, Profiler};
pub use trace_step::TraceStep;
pub use tracing::Tracer;
