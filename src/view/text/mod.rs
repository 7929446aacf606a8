//! Boxes of text over a picture, and a board as plain text. Start at `panel.rs`.

mod board_text;
mod offer_panel;
mod panel;

pub use board_text::{board_text, cell_variable_rows};
pub use offer_panel::OfferPanel;
pub use panel::{MARGIN, OccupancyGrid, PADDING, Panel, PanelLine};
