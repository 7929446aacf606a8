//! Helps a modder to understand scripts: error messages, the inspector's traces of decisions, and the profile.
//!
//! For errors, start with `explain.rs`. For the inspector, start with `tracing.rs`.

mod explain;
mod profile;
mod tracing;

pub use explain::{CalledFunction, ErrorExplainer, ScriptFailure, blame};
pub use profile::{FunctionStats, Profile, ProfiledFunction, Profiler};
pub use tracing::{TraceStep, Tracer};
