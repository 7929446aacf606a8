//! What the menu knows about the games. The pages share one `GameCatalogue`, which has a `GameListing` for each game.

mod catalogue;
mod details;
mod listing;
mod loaded_game;
mod option_rows;
mod preview;

pub use catalogue::GameCatalogue;
pub use details::{error_lines, game_problems, invalid_setting, note_on_mods, technical_details};
pub use listing::{GameListing, open_exported_game};
pub use option_rows::{OptionGroup, OptionRow, OptionText};
pub use preview::{Preview, game_overview};
