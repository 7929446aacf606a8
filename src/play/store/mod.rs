//! Where the player's data is kept (`store.rs`), and the JSON envelope that all stored files share (`envelope.rs`).

mod envelope;
mod fingerprint;
mod keys;
mod map_references;
mod store;
mod timestamp;

#[cfg(test)]
pub use envelope::migrate;
pub use envelope::{
    count_values, fields_to_text, from_stored_text, from_stored_text_and_maps, hash_to_hex, is_current, read_fields,
    to_fields, to_stored_text,
};
pub use fingerprint::Fingerprint;
pub use keys::{hash_of_game, hash_of_level, storage_id};
pub use map_references::{MapText, ReadMap, is_intact, take_out_maps};
pub use store::{
    BEST_FOLDER, DRAFTS_FOLDER, EXPORTS_FILE, LASTING_FOLDER, MAPS_FOLDER, MODS_FOLDER, REACHED_FOLDER, REPLAYS_FOLDER,
    SAVES_FOLDER, SETTINGS_FILE, Store, StoreEntry, safe_file_name,
};
pub use timestamp::Timestamp;
