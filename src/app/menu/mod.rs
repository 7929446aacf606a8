//! The menu: the games, each game's options and earlier saves, the installed mods, and the player's settings.

mod details;
mod earlier_page;
mod exported;
mod games_page;
mod library;
mod listing;
mod mods_page;
mod option_rows;
mod options_page;
mod preview;
mod settings_page;
mod typing;

pub use exported::open_exported_game;
pub use games_page::GamesPage;
