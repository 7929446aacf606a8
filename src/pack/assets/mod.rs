//! Decodes the images, fonts, sounds and music that a ruleset names. A game runs without them; only drawing, audio and
//! `check` load them. Start with `images.rs` or `sounds.rs`.

#[cfg_attr(not(feature = "window"), path = "no_decoder.rs")]
mod decoder;
mod font;
mod glyphs;
mod high_resolution;
mod images;
mod music;
mod music_file;
mod sounds;

pub use font::{BUILT_IN_TYPEFACES, Font, Typeface};
pub use glyphs::{GLYPH_HEIGHT, GLYPH_WIDTH, Glyph};
pub use high_resolution::HighResolutionFile;
pub use images::{Image, Images};
pub use music::{Music, Tune, TuneStream};
pub use sounds::{SampleStream, Sound, load_sounds};
