//! Parses a script file, and presents it to the passes that read it.
//!
//! Start with `tree.rs`: every pass gets its nodes from a `SyntaxTree`, which `walk.rs` fills. Rhai cannot change a
//! parsed function, so a pass that must change a script adds to its `Insertions`, and the file is parsed again.

mod bindings;
mod chain;
mod parse;
mod source_map;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod walk;

pub use bindings::{Bindings, LocalVariable};
pub use chain::{Chain, ChainLink};
pub use parse::{DISABLED_KEYWORDS, ParsedFile, SUPER_MODULE_PREFIX, parse};
pub use source_map::{Insertions, SourceMap};
pub use tokens::{Switch, find_switches};
pub use tree::{CallExpr, SyntaxNode, SyntaxTree};
pub use walk::{FunctionBody, Syntax, closure_parts, is_closure};
