//! The installed mods. Start at `mods_page.rs`. `installed.rs` finds, adds and switches mods for all pages.

mod installed;
mod listed_mod;
mod mod_summary;
mod mods_page;
mod zip_page;

pub use installed::{game_of_mod, installed_manifests, is_switched_on, show_folder, switch_mod};
pub use mods_page::ModsPage;
