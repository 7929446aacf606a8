//! The parts that screens are built from. Each that can be pointed at works out its own rectangles.

mod banner;
mod choice_list;
mod hints;
mod notice;
mod text_field;
mod timeline;

pub use banner::draw_banner;
pub use choice_list::{ACCENT, ChoiceList, ListRow, RAISED};
pub use hints::Hints;
pub use notice::Notice;
pub use text_field::TextField;
pub use timeline::Timeline;
