//! The cells that a tool covers, and their mirror images.

use super::grid::{CharGrid, cells_of, rect_between};
use super::palette::Palette;
use crate::world::{BESIDE, Cell, cells_between};

/// The axes along which painting is mirrored: `flips_x` swaps left and right, and `flips_y` swaps top and bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub flips_x: bool,
    pub flips_y: bool,
}

impl Mirror {
    const ALL: [Mirror; 4] = [
        Mirror { flips_x: false, flips_y: false },
        Mirror { flips_x: true, flips_y: false },
        Mirror { flips_x: false, flips_y: true },
        Mirror { flips_x: true, flips_y: true },
    ];

    pub fn next(self) -> Mirror {
        Mirror::ALL.into_iter().skip_while(|&mirror| mirror != self).nth(1).unwrap_or_default()
    }

    /// One reflection for each copy of a stroke that this setting paints. The last one leaves cells where they are.
    pub fn reflections(self) -> impl Iterator<Item = Mirror> {
        let is_included = move |other: &Mirror| (self.flips_x || !other.flips_x) && (self.flips_y || !other.flips_y);
        Mirror::ALL.into_iter().rev().filter(is_included)
    }

    pub fn reflect(self, cell: Cell, grid: &CharGrid) -> Cell {
        let x = if self.flips_x { grid.width() - 1 - cell.x } else { cell.x };
        let y = if self.flips_y { grid.height() - 1 - cell.y } else { cell.y };
        Cell::new(x, y)
    }
}

/// The cells of a line. With `avoids_diagonals`, each shares a side with the next, as the pieces of a wall must.
pub fn line(from: Cell, to: Cell, avoids_diagonals: bool) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for cell in cells_between(from, to) {
        let last = cells.last().copied().unwrap_or(cell);
        if avoids_diagonals && last.x != cell.x && last.y != cell.y {
            cells.push(Cell::new(cell.x, last.y));
        }
        cells.push(cell);
    }
    cells
}

pub fn outline(one: Cell, other: Cell) -> Vec<Cell> {
    let area = rect_between(one, other);
    cells_of(area).filter(|cell| !area.grown(-1).contains((cell.x, cell.y))).collect()
}

/// The cells that a flood fill from `start` covers. All the pieces of one brush count as the same.
pub fn flood_region(grid: &CharGrid, start: Cell, palette: &Palette) -> Vec<Cell> {
    let Some(first) = grid.get(start) else { return Vec::new() };
    let brush = palette.brush_of(first);
    let is_alike =
        |other: char| palette.are_synonyms(first, other) || brush.is_some() && palette.brush_of(other) == brush;
    let size = grid.size(palette.rules.board.wraps);
    let alike = size.area_where(|cell| grid.get(cell).is_some_and(is_alike));
    size.flood(&alike, &size.rectangle(start, start), BESIDE).ones().map(|index| size.cell_at(index)).collect()
}
