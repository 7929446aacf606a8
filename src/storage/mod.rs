//! The engine's access to the disk.
//!
//! Start at `disk.rs`, which reads packs and users' files, and `data_folder.rs`, which stores saves and settings.
//! Writes go through `atomic.rs`, with the help of `temporary.rs`, `in_place.rs` and `metadata.rs`.

mod atomic;
mod data_folder;
mod disk;
mod in_place;
mod metadata;
mod options;
mod protected;
mod replays;
mod temporary;
mod watcher;

pub use atomic::{write_atomically, write_document, write_program};
pub use data_folder::DataFolder;
pub use disk::{Disk, native_platform, real_path};
pub use options::Options;
pub use protected::{is_installed_mod_file, is_progress_path};
pub use replays::{is_in_old_format, is_recorded_by, read_replay, write_replay, write_replay_by};
pub use temporary::{unused_numbered_name, write_rescue_copy};
pub use watcher::Watcher;
