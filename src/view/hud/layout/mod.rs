//! Decides where each widget goes. `sides.rs` arranges the widgets around the board, and `overlays.rs` those that lie
//! over it. Both use the flexbox layout in `flex.rs`, and their results make up a `HudLayout`.
//! `centred.rs` does the same for the items of a screen.

mod arrangement;
mod centred;
mod flex;
mod flex_style;
mod hud_layout;
mod overflow;
mod overlays;
mod sides;

pub use centred::CentredColumns;
pub use hud_layout::{HudButton, HudLayout, PlacedWidget};
pub use overflow::{HudOverflow, hud_overflows};
pub use overlays::{place_at_pointer, place_on_canvas};
pub use sides::{HudArranger, HudThickness};
