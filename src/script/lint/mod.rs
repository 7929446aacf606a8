//! Finds misspelt names without running anything, so that rare branches are checked too.

mod call_graph;
mod chains;
mod copies;
mod inference;
mod linter;
mod needs;
mod overrides;
mod survey;
mod undeclared;

pub use call_graph::CallGraph;
pub use linter::lint;
pub use survey::Survey;
pub use undeclared::undeclared_properties;
