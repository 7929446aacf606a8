//! Assembles a whole ruleset into `Rules`. `rules.rs` has the type, and `reader.rs` reads every top-level field and
//! says how to add one. The other files have the fields and checks that need to know which layer wrote what.

mod editor;
mod gameplay_hash;
mod name_clashes;
mod named_maps;
mod par;
mod reader;
mod rules;
mod solver;

pub use editor::Brush;
pub use par::{Par, StarTotal, Stars};
pub use rules::Rules;
pub use solver::Heuristics;
