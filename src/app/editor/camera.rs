//! Pans and zooms the board, and converts between cells and pixels.

use super::layout::BOARD;
use crate::edit::CharGrid;
use crate::view::Rect;
use crate::world::Cell;

/// The zoom levels, in pixels per cell. Art is drawn for powers of two, and stays crisp at these sizes.
const CELL_SIZES: [i32; 9] = [4, 6, 8, 12, 16, 24, 32, 48, 64];
const MAX_FITTED_CELL_SIZE: i32 = 48;

/// Shows the whole level until the user zooms or pans.
#[derive(Default)]
pub struct EditorCamera {
    manual: Option<BoardTransform>,
}

/// Converts between the level's cells and the window's pixels.
#[derive(Clone, Copy)]
pub struct BoardTransform {
    pub cell_size: i32,
    /// Where the level's top left corner is in the window.
    origin: (i32, i32),
}

impl EditorCamera {
    pub fn transform(&self, grid: &CharGrid) -> BoardTransform {
        let fits = |&size: &i32| {
            size <= MAX_FITTED_CELL_SIZE && grid.width() * size <= BOARD.width && grid.height() * size <= BOARD.height
        };
        let cell_size = CELL_SIZES.into_iter().rfind(fits).unwrap_or(CELL_SIZES[0]);
        let fitted = BoardTransform { cell_size, origin: (0, 0) };
        let BoardTransform { cell_size, origin: (x, y) } = self.manual.unwrap_or(fitted);
        let x = kept_in_view(x, grid.width() * cell_size, BOARD.x, BOARD.width);
        let y = kept_in_view(y, grid.height() * cell_size, BOARD.y, BOARD.height);
        BoardTransform { cell_size, origin: (x, y) }
    }

    pub fn is_over_level(&self, point: (i32, i32), grid: &CharGrid) -> bool {
        BOARD.contains(point) && grid.get(self.transform(grid).cell_at(point)).is_some()
    }

    pub fn pan(&mut self, (dx, dy): (i32, i32), grid: &CharGrid) {
        let BoardTransform { cell_size, origin: (x, y) } = self.transform(grid);
        self.manual = Some(BoardTransform { cell_size, origin: (x + dx, y + dy) });
    }

    /// Zooms in or out by `steps` zoom levels, and keeps what is at the point `around` in place.
    pub fn zoom(&mut self, steps: isize, around: (i32, i32), grid: &CharGrid) {
        let old = self.transform(grid);
        let index = CELL_SIZES.iter().position(|&size| size == old.cell_size).unwrap_or(0);
        let cell_size = CELL_SIZES[index.saturating_add_signed(steps).min(CELL_SIZES.len() - 1)];
        let scaled = |point: i32, origin: i32| point - (point - origin) * cell_size / old.cell_size;
        let origin = (scaled(around.0, old.origin.0), scaled(around.1, old.origin.1));
        self.manual = Some(BoardTransform { cell_size, origin });
    }

    pub fn bring_into_view(&mut self, cell: Cell, grid: &CharGrid) {
        let area = self.transform(grid).rect_of(cell);
        let x = area.x.clamp(BOARD.x, BOARD.x + BOARD.width - area.width);
        let y = area.y.clamp(BOARD.y, BOARD.y + BOARD.height - area.height);
        if (x, y) != (area.x, area.y) {
            self.pan((x - area.x, y - area.y), grid);
        }
    }
}

/// Where a level starts along one axis. A level that fits is centred, and a longer one leaves no gap at either end.
fn kept_in_view(start: i32, length: i32, view_start: i32, view_length: i32) -> i32 {
    let spare = view_length - length;
    if spare >= 0 { view_start + spare / 2 } else { start.clamp(view_start + spare, view_start) }
}

impl BoardTransform {
    /// The cell at a point of the window, which may be outside the level.
    pub fn cell_at(self, (x, y): (i32, i32)) -> Cell {
        Cell::new((x - self.origin.0).div_euclid(self.cell_size), (y - self.origin.1).div_euclid(self.cell_size))
    }

    pub fn rect_of(self, cell: Cell) -> Rect {
        self.area_of(Rect::new(cell.x, cell.y, 1, 1))
    }

    /// The pixels of a rectangle of cells.
    pub fn area_of(self, cells: Rect) -> Rect {
        let (x, y) = (self.origin.0 + cells.x * self.cell_size, self.origin.1 + cells.y * self.cell_size);
        Rect::new(x, y, cells.width * self.cell_size, cells.height * self.cell_size)
    }

    pub fn cells_in_view(self, grid: &CharGrid) -> Rect {
        let first = self.cell_at((BOARD.x, BOARD.y));
        Rect::new(first.x, first.y, BOARD.width / self.cell_size + 1, BOARD.height / self.cell_size + 1)
            .overlap(grid.bounds())
    }
}
