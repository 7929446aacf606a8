//! TODO: say what this folder does, and where to start reading.

mod context;
pub mod convert;
mod storing;
mod variables;

pub use context::{CallRole, ScriptContext};
pub use convert::{CellArgument, cells_in, decimal};
