//! The menu: the games, each game's options and earlier saves, the installed mods, and the player's settings.

mod catalogue;
mod earlier_games_page;
mod games_page;
mod listing;
mod mods_page;
mod option_rows;
mod options_page;
mod preview;
mod settings_page;

pub use games_page::GamesPage;
pub use listing::open_exported_game;
