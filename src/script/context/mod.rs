//! What API functions work on while a script runs, and the conversions of their arguments. Start with `context.rs`.

mod context;
pub mod convert;
mod variables;

pub use context::{CallRole, HOVERED_IS_HIDDEN, ScriptContext};
pub use convert::{CellArgument, describe_area, float};
pub use variables::{flush_write_backs, get_variable, is_collection, set_variable, stored_value};
