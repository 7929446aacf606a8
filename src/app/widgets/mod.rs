//! The widgets that screens are built from. Most menu pages need only `choice_list.rs`.
//!
//! A clickable widget uses the same rectangles for drawing and for hit testing, so the two cannot disagree.

mod button;
mod choice_list;
mod key_cap;
mod key_hints;
mod key_names;
mod notice;
mod scroll_bar;
mod scroll_view;
mod style;
mod text_field;
mod timeline;

pub use button::{ButtonState, TextButton};
pub use choice_list::{ChoiceList, ListRow, RowButtons, RowPart};
pub use key_cap::KeyCap;
pub use key_hints::{Hotspots, KeyHints};
pub use key_names::KeyNames;
pub use notice::Notice;
pub use scroll_bar::ScrollBar;
pub use scroll_view::{ScrollView, TEXT_SCROLL_STEP};
pub use style::{ACCENT, BACKGROUND, CORNER_RADIUS, RAISED, WARNING, control_height, on_or_off};
pub use text_field::TextField;
pub use timeline::Timeline;
