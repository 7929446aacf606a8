//! The menu. Each page is a `Screen` in a `*_page.rs` file. It calls `MenuFrame` to translate input and to draw its
//! header and footer, opens another page by returning `Response::Open`, and goes back with `Response::Close`. The pages
//! share one `GameCatalogue`, which has a `GameListing` for each game.
//!
//! A page that only shows text needs no new type: open a `TextPage`. A page with rows gives them to a `ListPage`,
//! which lays them out for every screen: copy `settings_page.rs`.
//!
//! A new page needs a row that opens it: a `MainRow` in `games_page.rs` for the main menu, or an `OptionRow` for one
//! game's page, which `OptionsPage::open` handles.

mod gallery;
mod games;
mod mods;
mod options;

pub use gallery::GamesPage;
#[cfg(test)]
pub use games::GameListing;
pub use games::open_exported_game;
