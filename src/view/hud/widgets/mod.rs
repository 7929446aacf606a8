//! What the HUD's items show in one frame. `widget.rs` lists and measures the types of content, and the more involved
//! types each have a file that draws them.

mod bar;
mod log;
mod plot;
mod rich_text;
mod table;
mod widget;

pub use bar::BarView;
pub use log::{LogView, MAX_LOG_TEXT_CHARACTERS};
pub use plot::PlotView;
pub use rich_text::{RichText, RichTextPainter};
pub use table::TableView;
pub use widget::{ButtonView, CORNER_RADIUS, OfferedWidth, ScaledImage, TextSizes, Widget, WidgetContent};
