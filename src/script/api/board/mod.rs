//! TODO: say what this folder does, and where to start reading.

pub mod area;
pub mod board;
pub mod cell;
pub mod cell_variables;
pub mod neighbourhoods;
pub mod sight;

pub use cell::entities_at;
pub use cell_variables::number_for;
