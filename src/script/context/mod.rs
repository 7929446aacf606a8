//! What API functions work on while a script runs, and the conversions of their arguments. Start with `context.rs`.

mod context;
pub mod convert;

pub use context::{CallRole, ScriptContext};
pub use convert::{CellArgument, describe_area, float};
