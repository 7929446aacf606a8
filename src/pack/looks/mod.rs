//! TODO: say what this folder does, and where to start reading.

mod colour;
mod frames;
mod image_table;
mod look;
mod sheets;
mod template;

pub use colour::Colour;
pub use frames::{Autotile, Frame};
pub use image_table::{ImageId, ImageSource, Media, Turn};
pub use look::{Label, Look, Trail, read_way};
pub use sheets::{Region, read_side};
pub use template::{HOW_TO_SHOW_A_BRACE, Part, escape_braces, split_placeholders};
