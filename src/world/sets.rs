//! Sets of cells, and what can be worked out for all their cells at once.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::geometry::{Cell, GridSize};

/// A set of the board's cells, by number.
pub type Area = FixedBitSet;

/// The offsets of a cell's four neighbours.
pub const BESIDE: &[(i32, i32)] = &[(-1, 0), (0, -1), (1, 0), (0, 1)];
/// The offsets of the eight cells around a cell, in reading order.
pub const AROUND: &[(i32, i32)] = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl GridSize {
    pub fn area_where(self, holds: impl Fn(Cell) -> bool) -> Area {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)));
        let mut area = Area::with_capacity(self.area());
        area.extend(cells.enumerate().filter(|&(_, cell)| holds(cell)).map(|(number, _)| number));
        area
    }

    /// The part of it that lies on the board. The corners may come in any order.
    pub fn rectangle(self, one: Cell, other: Cell) -> Area {
        let span = |a: i32, b: i32, size: i32| a.min(b).clamp(0, size) as usize..(a.max(b) + 1).clamp(0, size) as usize;
        let Range { start: left, end: right } = span(one.x, other.x, self.width);
        let mut area = Area::with_capacity(self.area());
        for row in span(one.y, other.y, self.height).map(|y| y * self.width as usize) {
            area.insert_range(row + left..row + right);
        }
        area
    }

    /// The part of the area that steps by these offsets can reach from `starts` without leaving it.
    pub fn flood(self, area: &Area, starts: &Area, offsets: &[(i32, i32)]) -> Area {
        let mut reached = area & starts;
        let mut pending: Vec<usize> = reached.ones().collect();
        while let Some(number) = pending.pop() {
            for next in self.numbers_near(self.cell(number), offsets) {
                if area[next] && !reached.put(next) {
                    pending.push(next);
                }
            }
        }
        reached
    }

    /// Of the cells at these offsets that lie on the board.
    pub fn numbers_near(self, cell: Cell, offsets: &[(i32, i32)]) -> impl Iterator<Item = usize> {
        offsets.iter().filter_map(move |&offset| self.number(cell.offset(offset)))
    }
}

/// The cells of a straight line with both its ends, each touching the next at a side or a corner.
pub fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let steps = dx.abs().max(dy.abs());
    let along = move |delta: i32, step: i32| (2 * delta * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from.offset((along(dx, step), along(dy, step))))
}

/// Runs of cells in reading order, as the first cell's number and a length.
pub fn runs_of(area: &Area) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for number in area.ones() {
        match runs.last_mut() {
            Some((first, length)) if *first + *length == number => *length += 1,
            _ => runs.push((number, 1)),
        }
    }
    runs
}
