//! A labelled rectangle that lights up under the mouse.

use super::style::{ACCENT, BACKGROUND};
use crate::pack::{Align, Colour, GLYPH_HEIGHT};
use crate::view::{DrawList, Rect};

const FACE: Colour = Colour::hex(0x2f3b5a);

#[derive(Clone)]
pub struct Button {
    pub area: Rect,
    pub label: String,
    /// Of its text.
    pub size: i32,
    pub align: Align,
    pub state: ButtonState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ButtonState {
    Usual,
    /// The one in force among its like.
    Chosen,
    /// It has nothing to do just now.
    Idle,
}

impl Button {
    pub fn new(area: Rect, label: &str) -> Button {
        Button { area, label: label.to_owned(), size: 2, align: Align::Centre, state: ButtonState::Usual }
    }

    pub fn draw(&self, list: &mut DrawList, mouse: Option<(i32, i32)>) {
        let (face, ink) = match self.state {
            ButtonState::Idle => (FACE.faded(0.5), Colour::MUTED.faded(0.6)),
            _ if mouse.is_some_and(|point| self.area.contains(point)) => (ACCENT, BACKGROUND),
            ButtonState::Chosen => (ACCENT.faded(0.25), ACCENT),
            ButtonState::Usual => (FACE, Colour::WHITE),
        };
        list.fill(self.area, face);
        if self.state == ButtonState::Chosen {
            list.outline(self.area, ACCENT);
        }
        let (middle, y) = self.area.centre();
        let x = if self.align == Align::Left { self.area.x + 3 } else { middle + 1 };
        list.text((x, y - GLYPH_HEIGHT * self.size / 2 + 1), self.align, self.size, ink, &self.label);
    }
}
