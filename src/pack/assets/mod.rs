//! TODO: say what this folder does, and where to start reading.

mod audio;
#[cfg_attr(not(feature = "window"), path = "no_decoder.rs")]
mod decoder;
mod font;
mod glyphs;
mod image;
mod images;
mod music;

pub use audio::{SAMPLE_RATE, Sound, load_sounds};
pub use font::{Font, Typeface};
pub use glyphs::{GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, LINE_HEIGHT};
pub use image::Image;
pub use images::Images;
pub use music::{Music, Tune, TuneStream};
