//! Puts a whole frame together from the board, the HUD, the effects and the banners.
//!
//! `frame_layout.rs` divides the screen between them, and `scene.rs` then calls each painter.

mod banner_painter;
mod effect_painter;
mod effects;
mod end_screen;
mod flight;
mod frame_layout;
mod previews;
mod scene;
mod scenery;
mod shake_and_flash;

pub use effects::Effects;
pub use end_screen::EndScreenExtras;
pub use frame_layout::{FrameLayout, FrameRequest};
pub use previews::{Sketch, icon, thumbnail};
pub use scene::{Scene, draw_still};
pub use scenery::draw_scenery;
pub use shake_and_flash::{flash_opacity, shake_at};
