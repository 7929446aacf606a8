//! The sandbox, the API that scripts see, and the reuse of decisions. No other module knows Rhai.

mod api;
mod blame;
mod cases;
mod context;
mod convert;
mod decisions;
mod error;
mod explain;
mod exponents;
mod functions;
mod gauges;
mod hooks;
mod intent;
mod into_script;
mod lint;
mod loans;
mod meter;
mod names;
mod observation;
mod powers;
mod program;
mod read_only;
mod readers;
mod reads;
mod reuse;
mod runtime;
mod sandbox;
mod stack;
mod storing;
mod switches;
#[cfg(test)]
mod tests;
mod texts;
mod types;
mod variables;
mod wrong_types;

pub use api::definitions;
pub use decisions::{Decided, Decision, Detail};
pub use gauges::{Deadline, Gauges};
pub use hooks::GameHook;
pub use intent::{BoardChange, Intent, Mark, Press, Step};
pub use observation::Observation;
pub use runtime::{BOT_FUNCTION, Call, Options, Runtime};
pub use stack::with_stack;
