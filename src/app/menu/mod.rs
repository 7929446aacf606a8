//! The menu. Each page is a `Screen` in a `*_page.rs` file. It calls `MenuFrame` to translate input and to draw its
//! header and footer, opens another page by returning `Response::Open`, and goes back with `Response::Close`.
//!
//! To add a page, copy `settings_page.rs`, which is the simplest, and give it a row that opens it: either a `MainRow`
//! in `games_page.rs`, which is the main menu, or an `OptionRow` in `option_rows.rs`, which `OptionsPage::open`
//! handles.
//!
//! The pages share one `GameCatalogue`, which has a `GameListing` for each game.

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
