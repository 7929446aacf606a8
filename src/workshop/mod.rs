//! Writes the files that a modder starts from, for `gridling new` and for the menu's Create and Mods pages.
//!
//! Start at `scaffold.rs`, which fills in the files of `templates/`. `desktop_workshop.rs` offers that to the app, with
//! the example mods and with exports.

mod desktop_workshop;
mod example_mods;
mod export_process;
mod new_files;
mod scaffold;

pub use desktop_workshop::DesktopWorkshop;
pub use new_files::{already_exists, write_new_file};
pub use scaffold::{script_path, write_pack};
