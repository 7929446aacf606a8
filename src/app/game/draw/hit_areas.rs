//! Where the latest frame drew the engine's own interface over a game, so that clicks can find it.

use crate::app::game::state::Status;
use crate::app::widgets::Hotspots;
use crate::view::Rect;

#[derive(Default)]
pub struct HitAreas {
    /// The key hints and the engine's own buttons.
    pub hotspots: Hotspots,
    /// The panel that hides a part of the board, such as the end screen.
    pub panel: Option<Rect>,
    /// The status that the frame was drawn for.
    pub drawn_for: Option<Status>,
}

impl HitAreas {
    /// Whether the hotspots on screen still mean what they say. They do not after the first click of a double click has
    /// resumed or restarted the game, until the next frame is drawn.
    pub fn are_current(&self, status: &Status) -> bool {
        let phase = |status: &Status| (status.pause, status.awaits_first_input, status.has_offer, status.is_over);
        self.drawn_for.as_ref().map(phase) == Some(phase(status))
    }

    pub fn has_panel_at(&self, point: (i32, i32)) -> bool {
        self.panel.is_some_and(|panel| panel.contains(point))
    }
}
