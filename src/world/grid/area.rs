//! Sets of cells, and routes and lines between cells.

use fixedbitset::FixedBitSet;

use super::geometry::{Cell, Way};

/// A set of the board's cells, with one bit for each cell index (see `GridSize::index_of`).
pub type Area = FixedBitSet;

/// The offsets of a cell's four neighbours.
pub const BESIDE: &[(i32, i32)] = &[(-1, 0), (0, -1), (1, 0), (0, 1)];
/// The offsets of the eight cells around a cell, in reading order.
pub const AROUND: &[(i32, i32)] = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A shortest path, as its first step and its length.
#[derive(Debug, PartialEq)]
pub struct Route {
    /// `None` when the path starts at its goal.
    pub first_step: Option<Way>,
    pub steps: usize,
}

/// The cells on a straight line, including both ends. Each touches the next at a side or a corner.
pub fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let steps = dx.abs().max(dy.abs());
    let along = move |delta: i32, step: i32| (2 * delta * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from.offset((along(dx, step), along(dy, step))))
}

/// Run-length encodes an area, as the first cell index and the length of each run of consecutive cells.
pub fn runs_of(area: &Area) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for index in area.ones() {
        match runs.last_mut() {
            Some((first, length)) if *first + *length == index => *length += 1,
            _ => runs.push((index, 1)),
        }
    }
    runs
}
