//! A game becomes a list of things to draw, which can also be rasterised to an image. Drawing changes nothing.

mod board;
mod hud;
mod layout;
mod list;
mod looks;
mod panel;
mod pictures;
mod plot;
mod raster;
mod scene;
#[cfg(test)]
mod tests;
mod text;
mod trail;

pub use layout::{Layout, Letterbox};
pub use list::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Rect, text_width};
pub use panel::{Line, Panel};
pub use pictures::{Animation, encode_png};
pub use raster::Rasteriser;
pub use scene::{Scene, Scenery};
pub use text::{board_text, cell_variable_rows};
