//! The menu. Each page is a `Screen` in a `*_page.rs` file. It calls `MenuFrame` to translate input and to draw its
//! header and footer, opens another page by returning `Response::Open`, and goes back with `Response::Close`. Start at
//! `gallery/`, which is the main menu. An exported game has `exported_page.rs` instead.
//!
//! A page that only shows text needs no new type: open a `TextPage`. A page with rows gives them to a `ListPage`,
//! which lays them out for every screen: copy `exported_page.rs`.
//!
//! A new page needs something that opens it: a `Tool` in `gallery/toolbar.rs` for the main menu, or an `OptionRow` for
//! one game's page, which `OptionsPage::open` handles.

mod create;
mod exported_page;
mod gallery;
mod games;
mod main_menu;
mod mods;
mod options;

#[cfg(test)]
pub use gallery::GalleryPage;
#[cfg(test)]
pub use games::GameListing;
pub use games::open_exported_game;
pub use main_menu::main_menu;
pub use mods::game_of_mod;
