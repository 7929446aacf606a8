//! The widgets that screens are built from. A list is `choice_list.rs`, and each of its rows a `list_row.rs`.
//!
//! A clickable widget uses the same rectangles for drawing and for hit testing, so the two cannot disagree.

mod button;
mod choice_list;
mod command_buttons;
mod hotspots;
mod key_cap;
mod key_hints;
mod key_names;
mod list_row;
mod notice;
mod picture;
mod scroll_bar;
mod scroll_view;
mod style;
mod text_field;

pub use button::{ButtonState, TextButton};
pub use choice_list::{ChoiceList, ListLayout};
pub use command_buttons::{ButtonRows, CommandButtons};
pub use hotspots::Hotspots;
pub use key_cap::KeyCap;
pub use key_hints::KeyHints;
pub use key_names::{KeyGroup, KeyNames, key_name};
pub use list_row::{ListRow, RowButtons, RowIndicator, RowPart, RowStyle};
pub use notice::Notice;
pub use picture::{draw_picture, picture_size};
pub use scroll_view::{ScrollView, TEXT_SCROLL_STEP};
pub use style::{
    ACCENT, BACKGROUND, CORNER_RADIUS, DIVIDER, RAISED, SELECTED, STAR_COLOUR, WARNING, accent_of, control_height,
    on_or_off,
};
pub use text_field::TextField;
