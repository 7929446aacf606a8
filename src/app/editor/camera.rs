//! Which part of the level is in view, and how large.

use super::layout::BOARD;
use crate::edit::Grid;
use crate::view::Rect;
use crate::world::Cell;

/// In pixels. Art is drawn for powers of two, and stays crisp at these.
const CELL_SIZES: [i32; 9] = [4, 6, 8, 12, 16, 24, 32, 48, 64];
const LARGEST_FITTED_CELL: i32 = 48;

/// It shows the whole level until it is zoomed or panned.
#[derive(Default)]
pub struct EditorCamera {
    chosen: Option<Framing>,
}

#[derive(Clone, Copy)]
pub struct Framing {
    pub cell: i32,
    /// Where the level's top left is, in the window.
    corner: (i32, i32),
}

impl EditorCamera {
    pub fn framing(&self, grid: &Grid) -> Framing {
        let fits = |&cell: &i32| {
            cell <= LARGEST_FITTED_CELL && grid.width() * cell <= BOARD.width && grid.height() * cell <= BOARD.height
        };
        let fitted = Framing { cell: CELL_SIZES.into_iter().rfind(fits).unwrap_or(CELL_SIZES[0]), corner: (0, 0) };
        let Framing { cell, corner: (x, y) } = self.chosen.unwrap_or(fitted);
        let x = kept_in_view(x, grid.width() * cell, BOARD.x, BOARD.width);
        let y = kept_in_view(y, grid.height() * cell, BOARD.y, BOARD.height);
        Framing { cell, corner: (x, y) }
    }

    pub fn pan(&mut self, (dx, dy): (i32, i32), grid: &Grid) {
        let Framing { cell, corner: (x, y) } = self.framing(grid);
        self.chosen = Some(Framing { cell, corner: (x + dx, y + dy) });
    }

    /// What is at the point `around` stays there.
    pub fn zoom(&mut self, steps: isize, around: (i32, i32), grid: &Grid) {
        let old = self.framing(grid);
        let at = CELL_SIZES.iter().position(|&size| size == old.cell).unwrap_or(0);
        let cell = CELL_SIZES[at.saturating_add_signed(steps).min(CELL_SIZES.len() - 1)];
        let scaled = |point: i32, corner: i32| point - (point - corner) * cell / old.cell;
        self.chosen = Some(Framing { cell, corner: (scaled(around.0, old.corner.0), scaled(around.1, old.corner.1)) });
    }

    pub fn bring_into_view(&mut self, cell: Cell, grid: &Grid) {
        let area = self.framing(grid).rect_of(cell);
        let x = area.x.clamp(BOARD.x, BOARD.x + BOARD.width - area.width);
        let y = area.y.clamp(BOARD.y, BOARD.y + BOARD.height - area.height);
        if (x, y) != (area.x, area.y) {
            self.pan((x - area.x, y - area.y), grid);
        }
    }
}

/// Along one axis. A level that fits is centred, and a longer one leaves no gap.
fn kept_in_view(start: i32, length: i32, room_start: i32, room: i32) -> i32 {
    if length <= room { room_start + (room - length) / 2 } else { start.clamp(room_start + room - length, room_start) }
}

impl Framing {
    /// It may be off the level.
    pub fn cell_at(self, (x, y): (i32, i32)) -> Cell {
        Cell::new((x - self.corner.0).div_euclid(self.cell), (y - self.corner.1).div_euclid(self.cell))
    }

    pub fn rect_of(self, cell: Cell) -> Rect {
        self.area_of(Rect::new(cell.x, cell.y, 1, 1))
    }

    /// The pixels of a rectangle of cells.
    pub fn area_of(self, cells: Rect) -> Rect {
        let (x, y) = (self.corner.0 + cells.x * self.cell, self.corner.1 + cells.y * self.cell);
        Rect::new(x, y, cells.width * self.cell, cells.height * self.cell)
    }

    pub fn cells_in_view(self, grid: &Grid) -> Rect {
        let first = self.cell_at((BOARD.x, BOARD.y));
        Rect::new(first.x, first.y, BOARD.width / self.cell + 1, BOARD.height / self.cell + 1).overlap(grid.bounds())
    }
}
