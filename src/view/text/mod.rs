//! Boxes of text over a picture, and a board as plain text. Start at `panel.rs`.

mod board_text;
mod occupancy;
mod offer_panel;
mod panel;

pub use board_text::{board_text, cell_variable_rows};
pub use occupancy::OccupancyGrid;
pub use offer_panel::OfferPanel;
pub use panel::{MARGIN, PADDING, Panel, PanelLine};
