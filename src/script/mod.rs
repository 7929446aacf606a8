//! The Rhai engine, its limits, and the API that scripts see. No other module knows Rhai.

mod api;
mod blame;
mod builtins;
mod convert;
mod errors;
mod hooks;
mod lint;
mod meter;
mod overrides;
mod program;
mod reads;
mod reuse;
mod runtime;
mod sandbox;
mod stage;
mod switches;
mod texts;

pub use hooks::GameHook;
pub use reads::Observation;
pub use runtime::{Call, Decided, Decision, Detail, Options, Runtime};
pub use stage::{Intent, Mark};

/// The API as a Rhai definition file.
pub const DEFINITIONS: &str = include_str!("../../templates/gridling.d.rhai");

#[cfg(test)]
mod tests;
