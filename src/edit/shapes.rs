//! The cells that a tool covers, and their mirror images.

use super::grid::{Grid, cells_of, rect_between};
use super::palette::Palette;
use crate::world::{BESIDE, Cell, cells_between};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub swaps_sides: bool,
    pub is_upside_down: bool,
}

impl Mirror {
    const ALL: [Mirror; 4] = [
        Mirror { swaps_sides: false, is_upside_down: false },
        Mirror { swaps_sides: true, is_upside_down: false },
        Mirror { swaps_sides: false, is_upside_down: true },
        Mirror { swaps_sides: true, is_upside_down: true },
    ];

    pub fn next(self) -> Mirror {
        Mirror::ALL.into_iter().skip_while(|&mirror| mirror != self).nth(1).unwrap_or_default()
    }

    /// One for each image that it gives. The last leaves a cell where it is.
    pub fn reflections(self) -> impl Iterator<Item = Mirror> {
        let is_part =
            move |other: &Mirror| other.swaps_sides <= self.swaps_sides && other.is_upside_down <= self.is_upside_down;
        Mirror::ALL.into_iter().rev().filter(is_part)
    }

    pub fn image_of(self, cell: Cell, grid: &Grid) -> Cell {
        let x = if self.swaps_sides { grid.width() - 1 - cell.x } else { cell.x };
        let y = if self.is_upside_down { grid.height() - 1 - cell.y } else { cell.y };
        Cell::new(x, y)
    }
}

/// With `is_unbroken`, its cells meet side to side, as walls must.
pub fn line(from: Cell, to: Cell, is_unbroken: bool) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for cell in cells_between(from, to) {
        if let Some(&last) = cells.last().filter(|last| is_unbroken && last.x != cell.x && last.y != cell.y) {
            cells.push(Cell::new(cell.x, last.y));
        }
        cells.push(cell);
    }
    cells
}

pub fn block(one: Cell, other: Cell) -> Vec<Cell> {
    cells_of(rect_between(one, other)).collect()
}

pub fn outline(one: Cell, other: Cell) -> Vec<Cell> {
    let area = rect_between(one, other);
    cells_of(area).filter(|cell| !area.grown(-1).contains((cell.x, cell.y))).collect()
}

/// The cells like `start` that are connected to it. The pieces of a brush are all alike.
pub fn region(grid: &Grid, start: Cell, palette: &Palette) -> Vec<Cell> {
    let Some(own) = grid.get(start) else { return Vec::new() };
    let own_brush = palette.brush_with(own);
    let is_alike =
        |other: char| palette.are_alike(own, other) || own_brush.is_some() && palette.brush_with(other) == own_brush;
    let shape = grid.shape(palette.rules.board.wraps);
    let alike = shape.area_where(|cell| grid.get(cell).is_some_and(is_alike));
    shape.flood(&alike, &shape.rectangle(start, start), BESIDE).ones().map(|number| shape.cell(number)).collect()
}
