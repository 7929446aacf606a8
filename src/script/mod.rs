//! The Rhai engine, its limits, and the API that scripts see. No other module knows Rhai.

mod api;
mod builtins;
mod convert;
mod errors;
mod lint;
mod meter;
mod program;
mod reads;
mod reuse;
mod runtime;
mod sandbox;
mod stage;
mod switches;

pub use reads::Observation;
pub use runtime::{Call, Decided, Decision, Detail, Options, Runtime};
pub use stage::{Intent, Mark};

#[cfg(test)]
mod tests;
