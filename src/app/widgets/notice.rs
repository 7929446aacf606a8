//! A short message near the bottom of any screen, which disappears by itself.

use crate::pack::Colour;
use crate::source::printable;
use crate::view::{DrawList, Panel, PanelLine};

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

    pub fn draw(&self, list: &mut DrawList) {
        if self.frames_left > 0 {
            Panel { border: Colour::MUTED, lines: vec![PanelLine::left(&self.text, Colour::WHITE)] }.draw(list, 0.92);
        }
    }
}
