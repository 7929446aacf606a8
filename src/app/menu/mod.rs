//! The menu: the games, each game's options, and the installed mods.

mod details;
mod frame;
mod games_page;
mod library;
mod listing;
mod mods_page;
mod option_rows;
mod options_page;

pub use games_page::GamesPage;
