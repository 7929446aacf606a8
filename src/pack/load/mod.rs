//! Finds a ruleset's files, and merges them into one tree of RON.
//!
//! A *root* is a place with pack files: the binary, a folder or a mod. Roots are stacked, and a higher one overrides a
//! lower one. A *layer* is what one root adds to one ruleset. Start with `pack_files.rs`, which stacks the roots, and
//! then read `layer_reader.rs` and `merge.rs`.

mod bundled;
mod common_fields;
mod layer;
mod layer_reader;
mod manifest;
mod merge;
mod mod_fingerprint;
mod pack_files;
mod root;
mod same_name;

pub use bundled::{BUNDLED_NAME, PACK_FOLDERS, bundled_files, embedded_files, has_bundled_text};
pub use common_fields::{FORMAT, HIGH_RESOLUTION_FACTORS, ordinary_image_of, read_format, resource_at, resource_path};
pub use layer::{Layer, Layers, lineage, suggest_entry_below};
pub use layer_reader::collect_layers;
pub use manifest::{MAC_METADATA_FOLDER, Manifest};
pub use merge::{collision_warning, merge_layers, merge_nodes, was_removed};
pub use mod_fingerprint::ModFingerprint;
pub use pack_files::PackFiles;
pub use root::Root;
pub use same_name::{is_suggested_id, read_id};
