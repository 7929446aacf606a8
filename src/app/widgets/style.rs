//! The menu's colours, buttons and switches.

use crate::pack::{Align, Colour, GLYPH_HEIGHT};
use crate::view::{DrawList, Rect};

pub const BACKGROUND: Colour = Colour::hex(0x10141f);
pub const RAISED: Colour = Colour::hex(0x1c2336);
pub const ACCENT: Colour = Colour::hex(0x5fd69b);
const BUTTON: Colour = Colour::hex(0x2f3b5a);

/// It lights up under the mouse.
pub fn draw_button(list: &mut DrawList, area: Rect, label: &str, mouse: Option<(i32, i32)>) {
    let is_pointed_at = mouse.is_some_and(|point| area.contains(point));
    let (face, ink) = if is_pointed_at { (ACCENT, BACKGROUND) } else { (BUTTON, Colour::WHITE) };
    let (x, y) = area.centre();
    list.fill(area, face);
    list.text((x + 1, y - GLYPH_HEIGHT + 1), Align::Centre, 2, ink, label);
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}
