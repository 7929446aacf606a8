//! The geometry of the board, with no knowledge of what is on it: cells, directions and sets of cells.
//! Start with `geometry.rs`. Its `GridSize` is the way in to the algorithms of the other files.

mod area;
mod area_shifts;
mod field_of_view;
mod geometry;

pub use area::{AROUND, Area, BESIDE, Route, cells_between, runs_of};
pub use geometry::{Cell, GridSize, Way};
