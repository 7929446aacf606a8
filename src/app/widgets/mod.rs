//! The widgets that screens are built from. Most menu pages need only `choice_list.rs`.
//!
//! A clickable widget uses the same rectangles for drawing and for hit testing, so the two cannot disagree.

mod button;
mod choice_list;
mod key_hints;
mod notice;
mod scroll_bar;
mod style;
mod text_field;
mod timeline;

pub use button::{ButtonState, TextButton};
pub use choice_list::{ChoiceList, ListRow, RowButtons, RowPart};
pub use key_hints::{Hotspots, KeyHints};
pub use notice::Notice;
pub use scroll_bar::ScrollBar;
pub use style::{ACCENT, BACKGROUND, CORNER_RADIUS, RAISED, WARNING, control_height, on_or_off};
pub use text_field::TextField;
pub use timeline::Timeline;
