//! The parts that screens are built from. Each that can be pointed at works out its own rectangles.

mod button;
mod choice_list;
mod key_hints;
mod notice;
mod scroll_bar;
mod style;
mod text_field;
mod timeline;

pub use button::{Button, ButtonState};
pub use choice_list::{ChoiceList, ListRow, RowButtons, RowPart};
pub use key_hints::{Hotspots, KeyHints};
pub use notice::Notice;
pub use scroll_bar::ScrollBar;
pub use style::{ACCENT, BACKGROUND, RAISED, WARNING, on_or_off};
pub use text_field::TextField;
pub use timeline::Timeline;
