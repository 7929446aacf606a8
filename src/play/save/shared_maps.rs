//! The one copy of each large map that a game's saves and results refer to.

use std::sync::Arc;

use serde::Serialize;

use crate::limits;
use crate::play::score::SCORE_REPLAYS_FOLDER;
use crate::play::store::{
    BEST_FOLDER, MapText, SAVES_FOLDER, Store, StoreEntry, fields_to_text, is_intact, safe_file_name, take_out_maps,
    to_fields,
};

pub const SHARED_MAPS_FOLDER: &str = "saves/maps";

#[derive(Clone)]
pub struct SharedMaps {
    store: Arc<dyn Store>,
    /// The prefix of the names of all the game's saves, results and shared maps.
    game: String,
}

/// The text of a stored file, and the maps that it refers to.
#[derive(Clone)]
pub struct EncodedFile {
    pub text: String,
    pub maps: Vec<MapText>,
}

impl EncodedFile {
    /// Writes the maps that the store lacks, and then the file as `target`. Returns whether there was room for it all.
    pub fn write_if_room(&self, target: &StoreEntry) -> bool {
        let store = &target.store;
        let fits = |name: &str, text: &str| store.write_if_room(name, text) == Ok(true);
        let mut maps = self.maps.iter().map(|map| (SharedMaps::entry_name(&map.file_name), &map.text));
        maps.all(|(name, text)| store.is_stored(&name) || fits(&name, text)) && fits(&target.name(), &self.text)
    }
}

impl SharedMaps {
    pub fn of(store: &Arc<dyn Store>, ruleset: &str) -> SharedMaps {
        SharedMaps { store: store.clone(), game: safe_file_name(ruleset) }
    }

    /// A map's name in the store.
    pub fn entry_name(file_name: &str) -> String {
        format!("{SHARED_MAPS_FOLDER}/{file_name}")
    }

    pub fn encode(&self, contents: &impl Serialize) -> Result<EncodedFile, String> {
        let mut fields = to_fields(contents)?;
        let maps = take_out_maps(&mut fields, &self.game)?;
        Ok(EncodedFile { text: fields_to_text(fields)?, maps })
    }

    /// Reads a shared map. A damaged one is set aside, so that the next save that has the map writes it again.
    pub fn read(&self, file_name: &str) -> Option<Vec<u8>> {
        let name = SharedMaps::entry_name(file_name);
        let bytes = self.store.read(&name, limits::MAX_STORED_FILE_BYTES).ok()?;
        if !is_intact(file_name, &bytes) {
            self.store.set_aside(&name);
        }
        Some(bytes)
    }

    /// The store's names for the maps that no save or result refers to. Hold the store's lock until they are removed.
    pub fn unused(&self) -> Vec<String> {
        let prefix = format!("{}.", self.game);
        let mut unused = self.store.list(SHARED_MAPS_FOLDER);
        unused.retain(|file_name| file_name.starts_with(&prefix) && file_name.ends_with(".txt"));
        if unused.is_empty() {
            return unused;
        }
        for name in self.entries_that_may_refer() {
            let Ok(bytes) = self.store.read(&name, limits::MAX_STORED_FILE_BYTES) else { return Vec::new() };
            let text = String::from_utf8_lossy(&bytes);
            unused.retain(|file_name| !text.contains(file_name));
            if unused.is_empty() {
                break;
            }
        }
        unused.iter().map(|file_name| SharedMaps::entry_name(file_name)).collect()
    }

    /// Removes the maps that no save or result refers to. Hold the store's lock while calling this.
    pub fn remove_unused(&self) {
        for name in self.unused() {
            self.store.remove(&name);
        }
    }

    /// The names of the game's saves and results, including those that were set aside, since the player may repair one.
    fn entries_that_may_refer(&self) -> Vec<String> {
        let mut names = Vec::new();
        for folder in [SAVES_FOLDER, BEST_FOLDER, SCORE_REPLAYS_FOLDER] {
            for entry in self.store.list(folder).into_iter().filter(|entry| entry.starts_with(&self.game)) {
                let name = format!("{folder}/{entry}");
                if entry.ends_with(".earlier") {
                    names.extend(self.store.list(&name).iter().map(|file| format!("{name}/{file}")));
                } else if name != SHARED_MAPS_FOLDER && name != SCORE_REPLAYS_FOLDER {
                    names.push(name);
                }
            }
        }
        names
    }
}
