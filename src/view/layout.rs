//! Fits the board into the window.

use super::list::{DrawList, Rect};
use crate::pack::Setup;
use crate::world::{Cell, PIXELS_PER_CELL};

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub board: Rect,
    /// Pixels to a cell. Whole unless cells are tiny.
    pub cell: f64,
}

impl Layout {
    pub(super) fn of(setup: &Setup) -> Layout {
        let window = &setup.rules.presentation.window;
        let shape = setup.shape;
        let between_strips = Rect::new(0, window.top, window.width, window.height - window.top - window.bottom);
        let hud_over_board = window.hud_over_board.unwrap_or_else(|| map_makes_room(setup, between_strips));
        let room = if hud_over_board { Rect::new(0, 0, window.width, window.height) } else { between_strips };
        let natural = f64::from(PIXELS_PER_CELL);
        let cell = match (f64::from(room.width) / f64::from(shape.width))
            .min(f64::from(room.height) / f64::from(shape.height))
        {
            // Whole multiples keep pixel art crisp.
            most if most >= natural => (most / natural).floor().min(3.0) * natural,
            most if most >= 4.0 => most.floor(),
            most => most,
        };
        let side = |cells: i32| (f64::from(cells) * cell) as i32;
        Layout { board: Rect::around(room.centre(), side(shape.width), side(shape.height)), cell }
    }

    /// The middle of a cell whose corner is this many cells from the board's.
    pub fn centre(&self, (x, y): (f64, f64)) -> (i32, i32) {
        let half = self.cell as i32 / 2;
        (self.board.x + (x * self.cell).floor() as i32 + half, self.board.y + (y * self.cell).floor() as i32 + half)
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        let side = self.cell.ceil() as i32;
        Rect::around(self.centre((cell.x.into(), cell.y.into())), side, side)
    }

    /// For a point off the board, the cell is off it too.
    pub fn cell_at(&self, (x, y): (i32, i32)) -> Cell {
        let along = |pixels: i32| ((f64::from(pixels) + 0.5) / self.cell).floor() as i32;
        Cell::new(along(x - self.board.x), along(y - self.board.y))
    }
}

/// Whether the map was drawn for this window: it is exactly that size, and has nothing where the HUD's strips are.
/// Released packs, which cannot say `hud_over_board`, depend on this default for their pictures.
fn map_makes_room(setup: &Setup, between_strips: Rect) -> bool {
    let window = &setup.rules.presentation.window;
    let Some(map) = &setup.map else { return false };
    let is_clear = |cell: Cell| between_strips.contains((0, cell.y * PIXELS_PER_CELL + PIXELS_PER_CELL / 2));
    (map.shape.width * PIXELS_PER_CELL, map.shape.height * PIXELS_PER_CELL) == (window.width, window.height)
        && map.contents(&setup.rules.map).all(|(cell, kinds)| kinds.is_empty() || is_clear(cell))
}

/// Where a picture goes in a window of another size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    pub x: f32,
    pub y: f32,
    pub scale: f32,
}

impl Letterbox {
    /// A whole scale keeps every pixel the same size, and is taken unless it wastes much of the window.
    pub fn new(picture: &DrawList, (width, height): (f32, f32)) -> Letterbox {
        let most = (width / picture.width as f32).min(height / picture.height as f32);
        let scale = if most.floor() >= 0.8 * most { most.floor() } else { most };
        let margin = |room: f32, side: i32| ((room - side as f32 * scale) / 2.0).floor();
        Letterbox { x: margin(width, picture.width), y: margin(height, picture.height), scale }
    }

    pub fn point_at(self, x: f32, y: f32) -> (i32, i32) {
        let along = |at: f32, start: f32| ((at - start) / self.scale).floor().clamp(-1e6, 1e6) as i32;
        (along(x, self.x), along(y, self.y))
    }
}
