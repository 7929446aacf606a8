//! Parses a script file, and presents it to the passes that read it.
//!
//! Start with `tree.rs`: every pass gets its nodes from a `SyntaxTree`, which `walk.rs` fills. Rhai does not let us
//! change a parsed function, so a pass that must change a script inserts text (`insertions.rs`), and the file is parsed again.

mod bindings;
mod chain;
mod insertions;
mod parse;
mod source_map;
mod switches;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod walk;

pub use bindings::{Bindings, Variable};
pub use chain::{Chain, Link};
pub use insertions::Insertions;
pub use parse::{BELOW, DISABLED_KEYWORDS, ParsedFile, parse};
pub use source_map::SourceMap;
pub use switches::{Switch, find_switches};
pub use tree::{Call, Node, SyntaxTree};
pub use walk::{Body, Syntax, closure_parts, is_closure};
