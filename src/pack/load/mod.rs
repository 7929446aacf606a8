//! TODO: say what this folder does, and where to start reading.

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

pub use bundled::{BUNDLED_NAME, PACK_FOLDERS, bundled_files, is_as_bundled};
pub use common_fields::{FORMAT, format_number};
pub use layer::{Layer, Layers, lineage};
pub use layer_reader::collect_layers;
pub use manifest::{MAC_METADATA_FOLDER, Manifest};
pub use merge::{collision, merge, merge_layers, was_removed};
pub use mod_fingerprint::ModFingerprint;
pub use pack_files::{PackFiles, is_stock_id, resource, resource_path};
pub use root::Root;
pub use same_name::read_id;
