//! Reads scripts without running them, so that rare branches are checked too: for misspelt names, and for who calls what.

mod call_graph;
mod linter;
mod needs;
mod overrides;
mod replacements;
mod survey;

pub use call_graph::CallGraph;
pub use linter::lint;
pub use replacements::{Replacements, replacements};
pub use survey::Survey;
