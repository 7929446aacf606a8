//! Finds misspelt names without running anything, so that rare branches are checked too.

mod inference;
mod linter;
mod overrides;
mod survey;

pub use linter::{lint, undeclared_properties};
