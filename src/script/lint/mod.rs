//! Checks scripts without running them, so that mistakes such as a misspelt name are found even in rare branches.
//! Start with `linter.rs`. `overrides.rs` and `needs.rs` check how mods fit together.

mod call_graph;
mod hovered;
mod linter;
mod needs;
mod overrides;
#[cfg(test)]
mod tests;

pub use call_graph::{CallGraph, NamesInScripts};
pub use linter::lint;
pub use overrides::{Replacements, replacements};
