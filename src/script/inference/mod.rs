//! Static analysis of the scripts' values, shared by the lints and the check for lost writes.
//!
//! Start with `model.rs`, which gathers the facts. `types.rs` infers types, `flow.rs` finds all the types
//! that a value may have, and `usage.rs` finds unused values.

mod flow;
mod map_keys;
mod memo;
mod model;
mod types;
mod usage;

pub use flow::ValueFlow;
pub use memo::Memo;
pub use model::ScriptModel;
pub use types::{FILTER_METHODS, ITEM_METHODS, TypeInference, callback_of, unanimous};
pub use usage::{Usage, UsageAnalysis, results_of, results_of_body};
