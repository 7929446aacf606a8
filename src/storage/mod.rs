//! The disk: folders as file sources, the data folder, atomic writes and the watcher.

mod atomic;
mod claim;
mod data_folder;
mod disk;
mod in_place;
mod metadata;
mod options;
mod protected;
mod real_path;
mod replays;
mod rescue;
mod temporary;
mod watcher;

pub use atomic::{write_atomically, write_document, write_program};
pub use data_folder::DataFolder;
pub use disk::{Disk, this_machine};
pub use options::Options;
pub use protected::{is_installed_mod_file, is_progress_path};
pub use real_path::real_path;
pub use replays::{is_in_old_format, is_recorded_by, read_replay, write_replay, write_replay_by};
pub use rescue::write_rescue_copy;
pub use watcher::Watcher;
