//! TODO: say what this folder does, and where to start reading.

mod bundled;
mod files;
mod format;
mod hiding;
mod layer;
mod layer_reader;
mod licences;
mod manifest;
mod merge;
mod merge_watch;
mod missing_id;
mod mod_fingerprint;
mod nested_mods;
mod root;

pub use bundled::{BUNDLED_NAME, PACK_FOLDERS, bundled_files, is_as_bundled};
pub use files::{PackFiles, is_stock_id, resource, resource_path};
pub use format::{FORMAT, format_number};
pub use hiding::read_id;
pub use layer::{Layer, Layers, lineage};
pub use layer_reader::collect_layers;
pub use licences::{is_licence, licences_beside};
pub use manifest::Manifest;
pub use merge::{merge, merge_layers, was_removed};
pub use merge_watch::collision;
pub use mod_fingerprint::ModFingerprint;
pub use nested_mods::MAC_METADATA_FOLDER;
pub use root::Root;
