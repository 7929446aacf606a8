//! A few large words across a game.

use crate::pack::{Align, Colour, WindowStyle};
use crate::view::{DrawList, GLYPH_HEIGHT, Rect, text_width};

pub fn draw_banner(list: &mut DrawList, window: &WindowStyle, text: &str) {
    let backing = Rect::around((list.width / 2, window.banner_y), text_width(text, 2) + 8, 2 * GLYPH_HEIGHT);
    list.fill(backing, Colour::BLACK.faded(0.85));
    list.text((list.width / 2 + 1, window.banner_y - GLYPH_HEIGHT + 1), Align::Centre, 2, window.accent, text);
}
