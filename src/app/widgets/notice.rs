//! A short message near the bottom of any screen, which disappears by itself.

use crate::pack::Colour;
use crate::source::printable;
use crate::view::{DrawList, MessageBox, OccupancyGrid};

/// The space under a notice, which keeps it off the line of key hints.
const BOTTOM_MARGIN: i32 = 36;

#[derive(Default)]
pub struct Notice {
    text: String,
    frames_left: usize,
}

impl Notice {
    /// Shows `text` for about as long as it takes to read.
    pub fn show(&mut self, text: &str) {
        self.text = printable(text, 400);
        self.frames_left = 60 + 3 * self.text.len();
    }

    pub fn dismiss(&mut self) {
        self.frames_left = 0;
    }

    pub fn count_frame(&mut self) {
        self.frames_left = self.frames_left.saturating_sub(1);
    }

    /// Draws the notice over a finished frame. If there is room, it covers nothing that can be clicked.
    pub fn draw(&self, list: &mut DrawList) {
        if self.frames_left == 0 {
            return;
        }
        let mut bounds = list.bounds();
        bounds.cut_bottom(BOTTOM_MARGIN);
        let message = MessageBox::new(&self.text, Colour::MUTED);
        let preferred = message.area_around((bounds.centre().0, bounds.bottom()), &list.shaper, bounds);
        let preferred = preferred.kept_within(bounds);
        let targets = OccupancyGrid::new(bounds, list.targets.iter().map(|target| target.grown(4)));
        message.draw(list, targets.find_free(preferred, bounds).unwrap_or(preferred));
    }
}
