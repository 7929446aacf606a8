//! What the player has done to the picture, none of which is part of the game.

use crate::app::input::DeviceKey;
use crate::app::widgets::Hotspots;
use crate::view::Camera;
use crate::world::{Cell, GridSize};

#[derive(Default)]
pub struct Viewer {
    pub camera: Camera,
    /// Of the board in the latest tick.
    pub grid_size: GridSize,
    /// Where the mouse is, unless it has left the window or keys have moved the cursor since.
    pub mouse: Option<(i32, i32)>,
    /// The button that is dragging the board.
    pub dragging: Option<DeviceKey>,
    /// Where the cursor was a frame ago.
    pub cursor: Option<Cell>,
    /// Lines back from the end.
    pub log_scroll: usize,
    /// The place of the option that is marked, while a list is on offer.
    pub selected: usize,
    /// How far the game's texts have come from the picture's middle. It only grows, to keep a phone's view steady.
    pub reach_of_texts: i32,
    /// The hints of the latest frame, which can be clicked.
    pub hotspots: Hotspots,
}
