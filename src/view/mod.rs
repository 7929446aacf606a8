//! Turns a game into a list of things to draw, and that list into pixels. Drawing never changes a game.
//!
//! Start at `scene/scene.rs`, which calls the painters in `board/`, `hud/` and `scene/`. They add to a `DrawList`, as
//! do the boxes in `panels/`. `text/` lays all their text out, and `raster/` paints the list.

mod board;
mod hud;
mod legacy;
mod panels;
mod raster;
mod scene;
#[cfg(test)]
mod tests;
mod text;

pub use board::{BoardLayout, Camera, CellVisibility, FogOfWar, PlacedBoard, RenderAssets};
pub use hud::{HudButton, HudPointer, HudRecords, HudThickness, minutes_and_seconds};
pub use legacy::{OldText, ellipsise, text_width};
pub use panels::{OfferPanel, OfferPart, Panel, PanelLine};
pub use raster::{
    DrawList, Framebuffer, GifEncoder, MIN_TOUCH_TARGET, Projection, Rasteriser, Rect, Surface, encode_png,
};
#[cfg(test)]
pub use raster::{SCREENS, layout_problems};
pub use scene::{Effects, FrameLayout, FrameRequest, Scene, Sketch, draw_still, icon, thumbnail};
pub use text::{Face, TextShaper, TextStyle, board_text, cell_variable_rows};
