//! The main menu.

mod games_page;

pub use games_page::GamesPage;
