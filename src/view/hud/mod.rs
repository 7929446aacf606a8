//! Shows a ruleset's `hud`. Each frame goes through three steps:
//!
//! 1. `values/` reads the game and calls its scripts, and makes a tree of `Widget`s, which are defined in `widgets/`.
//! 2. `layout/` measures the widgets, and places them around the board or over it.
//! 3. `hud_painter.rs` draws the resulting `HudLayout`.
//!
//! To add a type of item, follow the steps in `pack/display/hud/hud_item.rs`. To add a placeholder such as `{best}`,
//! add a `TextPiece` in `pack/display/names/placeholders.rs`, and an arm to `TextExpander::format`.

mod hud_painter;
mod layout;
mod values;
mod widgets;

pub use hud_painter::{HudPainter, HudPointer};
pub use layout::{
    CentredColumns, HudArranger, HudButton, HudLayout, HudOverflow, HudThickness, PlacedWidget, hud_overflows,
    place_at_pointer, place_on_canvas,
};
pub use values::{HudEvaluator, HudRecords, ScoreRow, StarRecords, TextExpander, minutes_and_seconds};
pub use widgets::{LogView, RichText, RichTextPainter, ScaledImage, TextSizes, Widget, WidgetContent};
