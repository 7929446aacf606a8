//! A button with a text label, which is highlighted under the mouse.

use super::style::{ACCENT, BACKGROUND};
use crate::pack::{Align, Colour, GLYPH_HEIGHT};
use crate::view::{DrawList, Rect};

const FILL: Colour = Colour::hex(0x2f3b5a);

#[derive(Clone)]
pub struct TextButton {
    pub area: Rect,
    pub label: String,
    pub text_size: i32,
    pub align: Align,
    pub state: ButtonState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonState {
    Normal,
    /// The active choice in a group, such as the current tool.
    Selected,
    Disabled,
}

impl TextButton {
    pub fn new(area: Rect, label: &str) -> TextButton {
        TextButton { area, label: label.to_owned(), text_size: 2, align: Align::Centre, state: ButtonState::Normal }
    }

    pub fn draw(&self, list: &mut DrawList, mouse: Option<(i32, i32)>) {
        let (fill, text_colour) = match self.state {
            ButtonState::Disabled => (FILL.faded(0.5), Colour::MUTED.faded(0.6)),
            _ if mouse.is_some_and(|point| self.area.contains(point)) => (ACCENT, BACKGROUND),
            ButtonState::Selected => (ACCENT.faded(0.25), ACCENT),
            ButtonState::Normal => (FILL, Colour::WHITE),
        };
        list.fill(self.area, fill);
        if self.state == ButtonState::Selected {
            list.outline(self.area, ACCENT);
        }
        let (middle, y) = self.area.centre();
        let x = if self.align == Align::Left { self.area.x + 3 } else { middle + 1 };
        list.text((x, y - GLYPH_HEIGHT * self.text_size / 2 + 1), self.align, self.text_size, text_colour, &self.label);
    }
}
