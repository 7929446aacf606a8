//! The cell that the mouse, the keys or a pad point at. The cursor is not part of the game's state.

use crate::app::game::state::REPEAT_DELAY_FRAMES;
use crate::app::input::DeviceKey;
use crate::world::{Cell, GridSize, Way};

/// Frames between the steps of a held key.
const REPEAT_FRAMES: u32 = 3;

#[derive(Default)]
pub struct Cursor {
    /// `None` until the cursor first moves. Until then it is in the middle of the board.
    cell: Option<Cell>,
    /// The mouse has left the board.
    is_hidden: bool,
    held: Vec<(DeviceKey, Way)>,
    frames_held: u32,
}

impl Cursor {
    /// The cursor's cell, clamped to the board, so that a drag may stray over the edge.
    pub fn cell(&self, grid_size: GridSize) -> Cell {
        let Cell { x, y } = self.cell.unwrap_or(Cell::new(grid_size.width / 2, grid_size.height / 2));
        Cell::new(x.clamp(0, grid_size.width - 1), y.clamp(0, grid_size.height - 1))
    }

    pub fn shown_cell(&self, grid_size: GridSize) -> Option<Cell> {
        if self.is_hidden { None } else { Some(self.cell(grid_size)) }
    }

    pub fn show(&mut self) {
        self.is_hidden = false;
    }

    /// Moves the cursor to `cell`, the one nearest the mouse. Off the board, it moves only while a button is down.
    pub fn follow_mouse(&mut self, cell: Option<Cell>, is_on_board: bool, is_down: bool) {
        self.is_hidden = !is_on_board;
        if is_down || is_on_board {
            self.cell = cell.or(self.cell);
        }
    }

    pub fn press(&mut self, key: DeviceKey, way: Way, grid_size: GridSize) {
        self.release(&key);
        self.held.push((key, way));
        self.frames_held = 0;
        self.step(way, grid_size);
    }

    pub fn release(&mut self, key: &DeviceKey) {
        self.held.retain(|(held, _)| held != key);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn count_frame(&mut self, grid_size: GridSize) {
        self.frames_held = self.frames_held.saturating_add(1);
        if self.frames_held >= REPEAT_DELAY_FRAMES && self.frames_held.is_multiple_of(REPEAT_FRAMES) {
            for (_, way) in self.held.clone() {
                self.step(way, grid_size);
            }
        }
    }

    fn step(&mut self, way: Way, grid_size: GridSize) {
        self.cell = Some(grid_size.next(self.cell(grid_size), way));
        self.show();
    }
}
