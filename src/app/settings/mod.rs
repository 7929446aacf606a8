//! The pages on which the player changes what applies to every game. Start at `settings_page.rs`.

mod interface_size;
mod settings_page;

pub use settings_page::SettingsPage;
