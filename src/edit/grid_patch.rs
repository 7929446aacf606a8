//! The difference between two grids, which is all that undo keeps of a change to a level.

use std::collections::BTreeSet;
use std::ops::Range;

use super::grid::{GAP, Grid};
use crate::view::Rect;
use crate::world::Cell;

/// Turns one grid into another.
#[derive(Debug)]
pub struct GridPatch {
    /// Where the new grid lies on the old one. This differs from the old grid's bounds when an edge has moved.
    area: Rect,
    /// The cells of the new grid that differ, numbered in reading order.
    runs: Box<[Range<u32>]>,
    /// The new character of each of those cells.
    characters: Box<str>,
}

impl GridPatch {
    pub fn between(old: &Grid, new: &Grid) -> GridPatch {
        // Where the size differs, either of two opposite edges may have moved.
        let (dx, dy) = (old.width() - new.width(), old.height() - new.height());
        let mut best = GridPatch::at(new.bounds(), old, new);
        for (x, y) in BTreeSet::from([(dx, 0), (0, dy), (dx, dy)]).into_iter().filter(|&offset| offset != (0, 0)) {
            let patch = GridPatch::at(Rect { x, y, ..new.bounds() }, old, new);
            if patch.heap_bytes() < best.heap_bytes() {
                best = patch;
            }
        }
        best
    }

    fn at(area: Rect, old: &Grid, new: &Grid) -> GridPatch {
        let mut runs: Vec<Range<u32>> = Vec::new();
        let mut characters = String::new();
        for (cell, character) in new.cells_that_differ_from(&reframed(old, area)) {
            let number = (cell.y * area.width + cell.x) as u32;
            match runs.last_mut() {
                Some(run) if run.end == number => run.end += 1,
                _ => runs.push(number..number + 1),
            }
            characters.push(character);
        }
        GridPatch { area, runs: runs.into(), characters: characters.into() }
    }

    pub fn applied_to(&self, old: &Grid) -> Grid {
        let mut grid = reframed(old, self.area);
        for (number, character) in self.runs.iter().cloned().flatten().zip(self.characters.chars()) {
            grid.set(Cell::new(number as i32 % self.area.width, number as i32 / self.area.width), character);
        }
        grid
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.runs) + self.characters.len()
    }
}

/// The part of a grid in `area`, which has the size of some grid and is therefore within the limits.
fn reframed(grid: &Grid, area: Rect) -> Grid {
    if area == grid.bounds() { grid.clone() } else { grid.part(area, GAP).unwrap_or_else(|_| grid.clone()) }
}
