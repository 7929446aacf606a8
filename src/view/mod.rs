//! A game becomes a list of things to draw, which can also be rasterised to an image. Drawing changes nothing.

mod board;
mod draw;
mod hud;
mod raster;
mod scene;
#[cfg(test)]
mod tests;
mod text;

pub use board::{BoardLayout, Camera, Knowledge, RenderAssets};
pub use draw::{DrawList, Letterbox, Rect, fitted, text_width};
pub use hud::{HudRecords, LogView, minutes_and_seconds};
pub use raster::{GifEncoder, Rasteriser, encode_png};
pub use scene::{Effects, Scene, Sketch, icon, thumbnail};
pub use text::{OfferPanel, Panel, PanelLine, board_text, cell_variable_rows};
