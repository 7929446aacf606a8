//! What the menu knows about the games. The pages share one `GameCatalogue`, which has a `GameListing` for each game.

mod catalogue;
mod listing;
mod option_rows;
mod preview;

pub use catalogue::GameCatalogue;
pub use listing::{GameListing, open_exported_game};
pub use option_rows::{OptionRow, OptionText};
pub use preview::{Preview, error_lines, game_overview, game_problems, layer_labels, technical_details};
