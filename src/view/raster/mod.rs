//! TODO: say what this folder does, and where to start reading.

mod canvas;
mod encoding;
mod phrase_rasteriser;
mod rasteriser;
mod text_rasteriser;

pub use encoding::{GifEncoder, encode_png};
pub use rasteriser::Rasteriser;
