//! The draw list, and the rasteriser that paints it into an image. Start at `draw_list.rs`, then `rasteriser.rs`.

mod canvas;
mod draw_list;
mod encoding;
mod geometry;
mod rasteriser;
mod text_layout;
mod text_rasteriser;

pub use draw_list::{DrawItem, DrawList};
pub use encoding::{GifEncoder, encode_png};
pub use geometry::{Letterbox, Rect};
pub use rasteriser::Rasteriser;
pub use text_layout::{ellipsise, text_width, wrap};
