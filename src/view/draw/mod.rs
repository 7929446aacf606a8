//! TODO: say what this folder does, and where to start reading.

mod draw_list;
mod letterbox;
mod rect;
mod text_layout;

pub use draw_list::{DrawItem, DrawList};
pub use letterbox::Letterbox;
pub use rect::Rect;
pub use text_layout::{columns_of, fitted, text_width, wrap};
