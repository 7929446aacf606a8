//! The geometry of the board, with no knowledge of what is on it: cells, directions, positions and sets of cells.
//! Start with `geometry.rs`. Its `GridSize` is the way in to the algorithms of the other files.

mod area;
mod area_shifts;
mod field_of_view;
mod geometry;
mod position;

pub use area::{AROUND, Area, BESIDE, Route, cells_between, runs_of};
pub use geometry::{Cell, GridSize, Way};
pub use position::{PIXELS_PER_CELL, Position, Speed, TICKS_PER_SECOND, UNITS_PER_CELL};
