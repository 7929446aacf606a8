//! Reads *looks*, which say how a kind, cue or effect is drawn, and the `sheets` and text `sprites` that they use.
//! Image files are only listed here; `assets/` decodes them. Start with `look.rs`.

mod align;
mod bar;
mod colour;
mod condition;
mod frames;
mod image_table;
mod label;
mod look;
mod palette;
mod sheets;
mod sprite_rows;
mod template;
mod text_sprite;

pub use align::Align;
pub use bar::Bar;
pub use colour::Colour;
pub use condition::Condition;
pub use frames::{Autotile, Frame};
pub use image_table::{ImageId, ImageOrigin, ImageSource, ImageTable, Transform};
pub use label::Label;
pub use look::{Look, Rotation, Trail, read_way};
pub use sheets::{Region, read_pixel_size};
pub use template::{HOW_TO_SHOW_A_BRACE, TemplatePart, escape_braces, split_placeholders};
