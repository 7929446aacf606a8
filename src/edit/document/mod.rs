//! The map file that is being edited: where it is saved, its unsaved changes, undo, and the drafts that keep unsaved
//! work safe. Start with `document.rs`, and then read `version.rs`.

mod document;
mod drafts;
mod history;
mod save_target;
mod version;

pub use document::{DiskChange, Document};
pub use history::UndoHistory;
pub use save_target::{EditRequest, SaveTarget, free_path_for_copy, saved_map_copies};
#[cfg(test)]
pub use version::MapVersion;
pub use version::ReadBack;
