//! A board at its place on the screen, in the interface pixels that panels and the mouse use.

use super::board_layout::BoardLayout;
use super::board_room::BoardRoom;
use crate::pack::Colour;
use crate::view::raster::{DrawList, Rect};
use crate::world::Cell;

/// Says where each cell lies on the screen. Drawing and clicks both use it, so they cannot disagree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedBoard {
    /// The positions of the cells in board pixels.
    pub layout: BoardLayout,
    pub room: BoardRoom,
}

impl PlacedBoard {
    /// Converts a rectangle from board pixels to interface pixels.
    pub fn to_interface(self, rect: Rect) -> Rect {
        self.room.surface.interface().unproject(self.room.projection.apply(rect))
    }

    /// Converts a point from interface pixels to board pixels.
    pub fn to_board(self, point: (i32, i32)) -> (i32, i32) {
        self.room.surface.interface().point_in(self.room.projection, point)
    }

    /// The number of board pixels across one interface pixel.
    pub fn board_pixels_per_pixel(&self) -> f64 {
        self.room.surface.scale() / self.room.projection.scale
    }

    /// The part of the screen that shows the board.
    pub fn area(&self) -> Rect {
        self.to_interface(self.layout.board.overlap(self.room.clip))
    }

    pub fn cell_size(&self) -> f64 {
        self.layout.cell_size / self.board_pixels_per_pixel()
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        self.to_interface(self.layout.rect(cell))
    }

    /// The cell under a point, or `None` if the point is outside the view.
    pub fn cell_at(&self, point: (i32, i32)) -> Option<Cell> {
        let point = self.to_board(point);
        if self.room.clip.contains(point) { self.layout.cell_at(point) } else { None }
    }

    /// The cell in view that is nearest to a point.
    pub fn cell_nearest(&self, point: (i32, i32)) -> Cell {
        self.layout.cell_nearest(self.to_board(point))
    }

    /// Makes `list` take board pixels while `draw` runs, and keeps what it adds within the board's room.
    pub fn draw_on<T>(&self, list: &mut DrawList, draw: impl FnOnce(&mut DrawList) -> T) -> T {
        list.projected(self.room.projection, |list| list.clipped(self.room.clip, draw))
    }

    /// Tints and outlines a cell, as for the cursor or a hint.
    pub fn highlight(&self, list: &mut DrawList, cell: Cell, colour: Colour) {
        let line = self.layout.line_width;
        let rect = self.layout.rect(cell).overlap(self.layout.board.grown(2 * line));
        if rect.is_empty() {
            return;
        }
        self.draw_on(list, |list| {
            list.fill(rect, colour.faded(0.18));
            list.outline_rounded(rect, 0, line, colour.faded(0.9));
            list.outline_rounded(rect.grown(line), 0, line, colour.faded(0.45));
        });
    }
}
