//! What can be told about a script's values without running it. The lints and the check for lost writes both ask it.
//!
//! Start with `model.rs`, which gathers the facts. `types.rs` and `usage.rs` each answer one question from them.

mod map_keys;
mod memo;
mod model;
mod types;
mod usage;

pub use memo::Memo;
pub use model::ScriptModel;
pub use types::{PICKING, SELECTING, Types, agreed, callback_of};
pub use usage::{Usage, Usages, results_of, results_of_body};
