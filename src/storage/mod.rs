//! The disk: folders as file sources, the data folder, atomic writes and the watcher.

mod atomic;
mod data_folder;
mod disk;
mod options;
mod replays;
mod watcher;

pub use atomic::{write_atomically, write_document, write_program};
pub use data_folder::DataFolder;
pub use disk::{Disk, this_machine};
pub use options::Options;
pub use replays::{read_replay, write_replay};
pub use watcher::Watcher;
