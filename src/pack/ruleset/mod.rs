//! TODO: say what this folder does, and where to start reading.

mod editor;
mod name_clashes;
mod named_maps;
mod reader;
mod rules;
mod solver;

pub use editor::Brush;
pub use rules::{Resolve, Rules};
pub use solver::Heuristics;
