//! TODO: say what this folder does, and where to start reading.

mod editor;
mod named_maps;
mod reader;
mod rules;

pub use editor::Brush;
pub use rules::{Resolve, Rules};
