//! The pages on which the player changes sound, the interface and keys. Start at `settings_page.rs`.
//!
//! `controls_page.rs` lists everything that keys can do, `keys_page.rs` has the keys of one such control, and
//! `key_prompt.rs` waits for a new key. `key_scope.rs` works out what they show, for one game or for all.

mod control_names;
mod controls_page;
mod interface_size;
mod key_prompt;
mod key_scope;
mod keys_page;
mod settings_page;

pub use controls_page::ControlsPage;
pub use key_scope::report_key_clashes;
pub use settings_page::SettingsPage;
