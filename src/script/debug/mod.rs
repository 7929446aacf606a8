//! TODO: say what this folder does, and where to start reading.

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
