//! TODO: say what this folder does, and where to start reading.

mod board_text;
mod occupancy_grid;
mod offer_panel;
mod panel;

pub use board_text::{board_text, cell_variable_rows};
pub use occupancy_grid::OccupancyGrid;
pub use offer_panel::OfferPanel;
pub use panel::{MARGIN, PADDING, Panel, PanelLine};
