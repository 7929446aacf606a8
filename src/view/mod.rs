//! Turns a game into a list of things to draw, and that list into pixels. Drawing never changes a game.
//!
//! Start at `scene/scene.rs`, which calls the painters in `board/` and `scene/`. They add to a `DrawList`, as do the
//! panels in `text/`, and `raster/` paints it. To add a HUD item, see `scene/hud_painter.rs`.

mod board;
mod raster;
mod scene;
#[cfg(test)]
mod tests;
mod text;

pub use board::{BoardLayout, Camera, FogOfWar, RenderAssets};
pub use raster::{DrawList, GifEncoder, Letterbox, Rasteriser, Rect, ellipsise, encode_png, text_width};
pub use scene::{Effects, HudRecords, LogView, Scene, Sketch, icon, minutes_and_seconds, thumbnail};
pub use text::{OfferPanel, Panel, PanelLine, board_text, cell_variable_rows};
