//! Puts a whole frame together from the board, the HUD, the effects and the banners. Start at `scene.rs`.

mod banner_painter;
mod effect_painter;
mod effects;
mod hud_painter;
mod previews;
mod rich_text;
mod scene;

pub use effects::Effects;
pub use hud_painter::LogView;
pub use previews::{Sketch, icon, thumbnail};
pub use rich_text::{HudRecords, minutes_and_seconds};
pub use scene::Scene;
