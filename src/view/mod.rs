//! A game becomes a list of things to draw, which can also be rasterised to an image. Drawing changes nothing.

mod announcing;
mod board;
mod camera;
mod canvas;
mod crowding;
mod effect_art;
mod effects;
mod guides;
mod hud;
mod layout;
mod letterbox;
mod lettering;
mod list;
mod log;
mod looks;
mod offer;
mod outlines;
mod panel;
mod pictures;
mod plot;
mod raster;
mod records;
mod scene;
mod scenery;
mod sight;
#[cfg(test)]
mod tests;
mod text;
mod thumbnail;
mod trail;

pub use camera::Camera;
pub use effects::Effects;
pub use layout::Layout;
pub use letterbox::Letterbox;
pub use list::{DrawList, Rect, fitted, text_width};
pub use log::LogView;
pub use offer::OfferPanel;
pub use panel::{Line, Panel};
pub use pictures::{Animation, encode_png};
pub use raster::Rasteriser;
pub use records::{Records, minutes_and_seconds};
pub use scene::Scene;
pub use scenery::Scenery;
pub use sight::Knowledge;
pub use text::{board_text, cell_variable_rows};
pub use thumbnail::thumbnail;
