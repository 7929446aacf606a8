//! Shows a ruleset's `hud`. Each frame goes through three steps:
//!
//! 1. `evaluator.rs` reads the game and calls its scripts, and makes a tree of `Widget`s (`widget.rs`).
//! 2. `sides.rs` arranges the widgets around the board, and `overlays.rs` those that lie over it. Both use the flexbox
//!    layout in `flex.rs`.
//! 3. `hud_painter.rs` draws the resulting `HudLayout`.
//!
//! To add a type of item, follow the steps in `pack/display/hud_item.rs`. To add a placeholder such as `{best}`, add a
//! `TextPiece` in `pack/display/placeholders.rs`, and an arm to `TextExpander::format`.

mod arrangement;
mod bar;
mod evaluator;
mod flex;
mod flex_style;
mod hud_layout;
mod hud_painter;
mod log;
mod overflow;
mod overlays;
mod plot;
mod rich_text;
mod row_reader;
mod sides;
mod table;
mod text_budget;
mod text_expander;
mod widget;

pub use evaluator::HudEvaluator;
pub use hud_layout::{HudButton, HudLayout};
pub use hud_painter::{HudPainter, HudPointer};
pub use overflow::{HudOverflow, hud_overflows};
pub use overlays::{place_at_pointer, place_on_canvas};
pub use rich_text::{RichText, RichTextPainter};
pub use sides::{HudArranger, HudThickness};
pub use text_expander::{HudRecords, TextExpander, minutes_and_seconds};
pub use widget::TextSizes;
