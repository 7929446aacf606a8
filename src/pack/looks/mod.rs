//! Reads *looks*, which say how a kind, cue or effect is drawn, and the sprite `sheets` that they use. Images are only
//! listed here; `assets/` decodes them. Start with `look.rs`.

mod colour;
mod frames;
mod image_table;
mod look;
mod sheets;
mod template;

pub use colour::Colour;
pub use frames::{Autotile, Frame};
pub use image_table::{ImageId, ImageSource, ImageTable, Transform};
pub use look::{Label, Look, Trail, read_way};
pub use sheets::{Region, read_pixel_size};
pub use template::{HOW_TO_SHOW_A_BRACE, TemplatePart, escape_braces, split_placeholders};
