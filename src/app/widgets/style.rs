//! The colours, sizes and common labels of the engine's own interface.

use crate::app::input::InputDevice;
use crate::pack::{Colour, Rules};
use crate::view::MIN_TOUCH_TARGET;

pub const BACKGROUND: Colour = Colour::hex(0x10141f);
/// The fill of things that stand out from the background, such as the header and the rows of a list.
pub const RAISED: Colour = Colour::hex(0x1c2336);
/// The fill of the selected row or card.
pub const SELECTED: Colour = Colour::hex(0x203540);
/// The colour of a line between two parts of a page.
pub const DIVIDER: Colour = Colour::hex(0x2a334d);
pub const ACCENT: Colour = Colour::hex(0x5fd69b);
pub const WARNING: Colour = Colour::hex(0xffc857);
pub const STAR_COLOUR: Colour = Colour::hex(0xffd52e);

pub const CORNER_RADIUS: i32 = 8;

/// The height of a button or of a list's row.
pub fn control_height(device: InputDevice) -> i32 {
    if device == InputDevice::Touch { MIN_TOUCH_TARGET } else { 36 }
}

/// A game's own accent, made light enough to read on the interface's dark fills.
pub fn accent_of(rules: &Rules) -> Colour {
    rules.presentation.window.accent.readable_on(RAISED)
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}
