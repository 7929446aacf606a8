//! The menu: the games, each game's options and earlier saves, and the installed mods.

mod details;
mod earlier_page;
mod frame;
mod games_page;
mod library;
mod listing;
mod mods_page;
mod option_rows;
mod options_page;
mod preview;

pub use games_page::GamesPage;
