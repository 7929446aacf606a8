//! The Mods page.

mod mods_page;

pub use mods_page::ModsPage;
