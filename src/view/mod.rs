//! Turns a game into a list of things to draw, and that list into pixels. Drawing never changes a game.
//!
//! Start at `scene/scene.rs`, which calls the painters in `board/`, `hud/` and `scene/`. They add to a `DrawList`, as
//! do the boxes in `panels/`. `text/` lays all their text out, and `raster/` paints the list. `screens/` draws a
//! pack's title, messages and endings.

mod board;
mod hud;
mod panels;
mod raster;
mod scene;
mod screens;
#[cfg(test)]
mod tests;
mod text;

#[cfg(test)]
pub use board::drawn_sides;
pub use board::{BoardLayout, Camera, CellVisibility, FogOfWar, PlacedBoard, RenderAssets, is_phone};
pub use hud::{
    HudButton, HudLayout, HudOverflow, HudPointer, HudRecords, HudThickness, LogView, ScoreRow, StarRecords,
    hud_overflows, minutes_and_seconds,
};
pub use panels::{MARGIN, MessageBox, OccupancyGrid, OfferPanel, OfferPart, PADDING, Panel, PanelLine, PanelPlacer};
#[cfg(test)]
pub use raster::{DrawItem, SCREENS, layout_problems};
pub use raster::{
    DrawList, Framebuffer, GifEncoder, MIN_TOUCH_TARGET, Projection, Rasteriser, Rect, Surface, encode_png,
};
pub use scene::{Effects, EndScreenExtras, FrameLayout, FrameRequest, Scene, Sketch, draw_still, icon, thumbnail};
pub use screens::{ScreenLayout, ScreenPainter, ScreenRequest, summarise_screen};
pub use text::{Face, TextShaper, TextStyle, board_text, cell_variable_rows};
