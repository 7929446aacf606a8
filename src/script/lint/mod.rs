//! Reads scripts without running them, so that rare branches are checked too: for misspelt names, and for who calls what.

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
