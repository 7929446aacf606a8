//! The map file that is being edited: where it is saved, its unsaved changes, undo, and the drafts that keep unsaved
//! work safe. Start with `document.rs`, and then read `version.rs`.

mod document;
mod drafts;
mod history;
mod map_list;
mod own_maps;
mod save_target;
mod version;

pub use document::{DiskChange, Document};
pub use drafts::has_draft;
pub use history::UndoHistory;
pub use map_list::{ListedMap, SaveLocation, list_maps};
pub use own_maps::{check_name_is_free, free_path_for_copy, path_for_typed_name, remove_own_map, saved_map_copies};
pub use save_target::{EditRequest, FoundMap, SaveTarget, find_map};
pub use version::{MapVersion, ReadBack};
