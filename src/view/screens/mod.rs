//! Shows a pack's `screens`, such as its title. Their items are evaluated, measured and drawn by the code in `hud/`.
//!
//! `screen_layout.rs` fits a screen's items to a surface, `motion.rs` moves and hides them as time passes, and
//! `screen_painter.rs` draws them over the screen's background.

mod motion;
mod screen_layout;
mod screen_painter;

pub use screen_layout::{ScreenLayout, ScreenRequest, summarise_screen};
pub use screen_painter::ScreenPainter;
