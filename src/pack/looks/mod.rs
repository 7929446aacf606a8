//! TODO: say what this folder does, and where to start reading.

mod frames;
mod look;
mod media;
mod paint;
mod placeholders;
mod sheets;

pub use frames::{Autotile, Frame};
pub use look::{Label, Look, Trail, read_way};
pub use media::{ImageId, ImageSource, Media, Turn};
pub use paint::Colour;
pub use placeholders::{HOW_TO_SHOW_A_BRACE, Part, escape_braces, split_placeholders};
pub use sheets::{Region, read_side};
