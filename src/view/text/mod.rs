//! Lays text out. All text that is drawn is measured, shaped and wrapped by the `TextShaper` in `shaper.rs`.
//!
//! `style.rs` has the sizes and fonts to choose from. `board_text.rs` writes a board as plain text, for a terminal.

mod board_text;
mod font_set;
mod shaped;
mod shaper;
mod style;
mod text_cache;

pub use board_text::{board_text, cell_variable_rows};
pub use shaped::{GlyphShape, ShapedLine};
pub use shaper::{ELLIPSIS, ICON_CHARACTER, TextShaper};
pub use style::{Face, TextStyle};
