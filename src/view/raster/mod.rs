//! The draw list, and the rasteriser that paints it into an image.
//!
//! Start at `surface.rs`, which explains the kinds of pixel, then read `draw_list.rs`. `planner.rs` breaks a list
//! into simple shapes. `rasteriser.rs` paints all of them, and `framebuffer.rs` only those parts that have changed.

#[cfg(test)]
mod audit;
mod draw_list;
mod encoding;
mod frame_cache;
mod framebuffer;
mod geometry;
mod glyph_painter;
mod pixel_buffer;
mod planner;
mod rasteriser;
mod repeat;
mod rotated;
mod shape;
mod sprite;
mod surface;

#[cfg(test)]
pub use audit::{SCREENS, layout_problems};
pub use draw_list::{DrawItem, DrawList, anchor};
pub use encoding::{GifEncoder, encode_png};
pub use framebuffer::Framebuffer;
pub use geometry::{Projection, Rect};
pub use rasteriser::Rasteriser;
pub use surface::{MIN_TOUCH_TARGET, Surface};
