//! TODO: say what this folder does, and where to start reading.

mod hud_painter;
mod log_view;
mod plot;
mod records;

pub use hud_painter::TextPlace;
pub use log_view::LogView;
pub use records::{HudRecords, minutes_and_seconds};
