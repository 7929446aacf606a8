//! Boxes of text over a picture, such as end screens, errors and offers. Start at `panel.rs`.

mod message_box;
mod occupancy;
mod offer_layout;
mod offer_panel;
mod panel;
mod placer;

pub use message_box::MessageBox;
pub use occupancy::OccupancyGrid;
pub use offer_layout::OfferRoom;
pub use offer_panel::{OfferPanel, OfferPart};
pub use panel::{MARGIN, PADDING, Panel, PanelLine};
pub use placer::PanelPlacer;
