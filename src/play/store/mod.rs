//! TODO: say what this folder does, and where to start reading.

mod envelope;
mod fingerprint;
mod map_references;
mod migration;
mod store;
mod store_entry;

pub use envelope::{count_values, from_stored_text, hex, is_current, read_fields};
pub use fingerprint::Fingerprint;
pub use map_references::{MapText, ReadMap, is_intact, take_out_maps};
#[cfg(test)]
pub use migration::migrate;
pub use store::{
    BEST_FOLDER, DRAFTS_FOLDER, EXPORTS_FILE, MAPS_FOLDER, MODS_FOLDER, Platform, REPLAYS_FOLDER, SAVES_FOLDER,
    SETTINGS_FILE, Store,
};
pub use store_entry::{StoreEntry, safe_file_name};
