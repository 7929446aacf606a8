//! A button with a text label, which is highlighted under the mouse.

use super::style::{ACCENT, BACKGROUND, CORNER_RADIUS};
use crate::pack::{Align, Colour};
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

const FILL: Colour = Colour::hex(0x2f3b5a);
/// The usual space on each side of a label. A narrow button shortens its label only when `MIN_PADDING` is left.
const PADDING: i32 = 14;
const MIN_PADDING: i32 = 4;

#[derive(Clone)]
pub struct TextButton {
    pub area: Rect,
    pub label: String,
    /// The size and alignment of the label. Its colour comes from `state`.
    pub style: TextStyle,
    pub state: ButtonState,
    /// The colour of the button under the mouse, and of a selected one.
    pub accent: Colour,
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
        let style = TextStyle::BODY.centred();
        TextButton { area, label: label.to_owned(), style, state: ButtonState::Normal, accent: ACCENT }
    }

    /// The width of a button that shows all of `label`.
    pub fn width_for(label: &str, shaper: &TextShaper) -> i32 {
        shaper.width(label, TextStyle::BODY) + 2 * PADDING
    }

    pub fn draw(&self, list: &mut DrawList, mouse: Option<(i32, i32)>) {
        let (fill, text_colour) = match self.state {
            ButtonState::Disabled => (FILL.faded(0.4), Colour::MUTED.faded(0.6)),
            _ if mouse.is_some_and(|point| self.area.contains(point)) => (self.accent, BACKGROUND),
            ButtonState::Selected => (self.accent.faded(0.2), self.accent),
            ButtonState::Normal => (FILL, Colour::WHITE),
        };
        let fill = fill.over(BACKGROUND);
        list.fill_rounded(self.area, CORNER_RADIUS, fill);
        if self.state == ButtonState::Selected {
            list.outline_rounded(self.area, CORNER_RADIUS, 2, self.accent);
        }
        list.mark_target(self.area);
        let padding = if self.style.align == Align::Centre { MIN_PADDING } else { 2 * MIN_PADDING };
        list.label(self.area.inset(padding, 0), self.style.coloured(text_colour.readable_on(fill)), &self.label);
    }
}
