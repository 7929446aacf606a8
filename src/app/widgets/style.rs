//! The colours and common labels of the engine's own interface.

use crate::pack::Colour;

pub const BACKGROUND: Colour = Colour::hex(0x10141f);
/// The fill of things that stand out from the background, such as the header and the selected row.
pub const RAISED: Colour = Colour::hex(0x1c2336);
pub const ACCENT: Colour = Colour::hex(0x5fd69b);
pub const WARNING: Colour = Colour::hex(0xffc857);

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}
