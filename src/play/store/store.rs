//! The `Store` trait, through which a host keeps the player's data, and `StoreEntry`, which is one file in it.

use std::any::Any;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::envelope::{from_stored_text, to_stored_text};
use super::fingerprint::Fingerprint;
use crate::limits;
use crate::source::{Diagnostic, TextFile, decode_read_result, show_path};

pub const MODS_FOLDER: &str = "mods";
pub const SAVES_FOLDER: &str = "saves";
pub const BEST_FOLDER: &str = "best";
pub const REACHED_FOLDER: &str = "best/reached";
pub const LASTING_FOLDER: &str = "lasting";
pub const MAPS_FOLDER: &str = "maps";
pub const REPLAYS_FOLDER: &str = "replays";
pub const DRAFTS_FOLDER: &str = "drafts";
pub const EXPORTS_FILE: &str = "exports.json";
pub const SETTINGS_FILE: &str = "settings.json";

/// Where a host keeps the player's saves, results and settings, as texts with names such as `saves/NAME.json`. On the
/// desktop it is a folder. In an exported web page it is the browser's storage.
pub trait Store: Send + Sync {
    fn has(&self, name: &str) -> bool;

    /// Like `has`, but false for an entry that a web page holds only in memory.
    fn is_stored(&self, name: &str) -> bool {
        self.has(name)
    }

    /// Reads an entry. Fails if it has more than `limit` bytes.
    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// Writes an entry atomically: whatever happens, it has either its old text or its new one. If the browser's
    /// storage is full, a web page keeps the text in memory instead, and warns the player.
    fn write(&self, name: &str, text: &str) -> Result<(), Diagnostic>;

    /// Like `write`, but returns false and changes nothing if the storage is full.
    fn write_if_room(&self, name: &str, text: &str) -> Result<bool, Diagnostic>;

    /// Whether an entry that has just been deleted is sure to fit again. On a disk it is not.
    fn frees_space_at_once(&self) -> bool {
        false
    }

    /// The stores of other games that count against the same limit on size.
    fn neighbours(&self) -> Vec<Arc<dyn Store>> {
        Vec::new()
    }

    /// Removes an entry. A web page waits until earlier writes have found room, since one may be its replacement.
    fn remove(&self, name: &str);

    /// Removes an entry at once. Unlike `remove`, it does not wait until the writes before it have found room.
    fn remove_now(&self, name: &str) {
        self.remove(name);
    }

    /// When an entry was last written, in seconds since 1970, if the store keeps that. A browser's storage does not.
    fn modified_at(&self, _name: &str) -> Option<i64> {
        None
    }

    /// The names of the entries in a folder such as `saves`, without that folder. The top folder is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Locks the store against other windows until the result is dropped. Hold it to read an entry and then replace it.
    fn lock(&self) -> Box<dyn Any>;

    /// Marks `name` as in use until the result is dropped or the process ends. Gives `None` if it is in use already.
    /// A store that only one editor can open need not keep track.
    fn claim(&self, _name: &str) -> Option<Box<dyn Any>> {
        Some(Box::new(()))
    }

    /// Moves an entry to where nothing will overwrite it, and returns that path.
    fn set_aside(&self, name: &str) -> Option<PathBuf>;

    /// The folders and zips in `MODS_FOLDER`, sorted.
    fn mod_folders(&self) -> Vec<PathBuf>;

    /// An entry's path, as messages show it and as `UserFiles` can open it.
    fn path_of(&self, name: &str) -> PathBuf;
}

/// One save, best result or draft in the player's store.
#[derive(Clone)]
pub struct StoreEntry {
    pub store: Arc<dyn Store>,
    /// The entry's name in the store, without `.json`.
    stem: String,
}

impl PartialEq for StoreEntry {
    fn eq(&self, other: &StoreEntry) -> bool {
        self.stem == other.stem
    }
}

impl StoreEntry {
    /// An entry of `ruleset` in `folder`. A hash of `key` in its name tells it from the ruleset's other entries.
    pub fn new(store: &Arc<dyn Store>, folder: &str, ruleset: &str, key: &str) -> StoreEntry {
        let name = safe_file_name(ruleset);
        let suffix = if key.is_empty() && name == ruleset {
            String::new()
        } else {
            format!(".{}", Fingerprint::of(&format!("{ruleset}/{key}")))
        };
        StoreEntry::at(store, format!("{folder}/{name}{suffix}"))
    }

    pub fn at(store: &Arc<dyn Store>, stem: String) -> StoreEntry {
        StoreEntry { store: store.clone(), stem }
    }

    pub fn stem(&self) -> &str {
        &self.stem
    }

    pub fn name(&self) -> String {
        format!("{}.json", self.stem)
    }

    pub fn is_present(&self) -> bool {
        self.store.has(&self.name())
    }

    /// Reads the entry. `noun` is what error messages call it, such as "saved game".
    pub fn read(&self, noun: &str) -> Result<Arc<TextFile>, Diagnostic> {
        let name = self.name();
        decode_read_result(self.store.read(&name, limits::MAX_STORED_FILE_BYTES), &self.store.path_of(&name), noun)
    }

    /// Reads and parses an entry that refers to no shared maps, or whose maps `T` does not need.
    pub fn read_as<T: DeserializeOwned>(&self, noun: &str) -> Result<T, Diagnostic> {
        from_stored_text(&self.read(noun)?, noun)
    }

    /// The text to pass to `write`. Encoding is a separate step, since it can take long and needs no lock.
    pub fn encode(&self, contents: &impl Serialize) -> Result<String, Diagnostic> {
        to_stored_text(contents).map_err(|cause| self.cannot_write(&cause))
    }

    pub fn write(&self, text: &str) -> Result<(), Diagnostic> {
        self.store.write(&self.name(), text)
    }

    pub fn remove(&self) {
        self.store.remove(&self.name());
    }

    pub fn remove_now(&self) {
        self.store.remove_now(&self.name());
    }

    /// Moves an unusable entry to where it will not be overwritten, and returns `error` as a warning that says so.
    pub fn set_aside(&self, error: Diagnostic) -> Diagnostic {
        match self.store.set_aside(&self.name()) {
            Some(new_path) => error.note(format!("it was set aside as {}", show_path(&new_path))).into_warning(),
            None => error.into_warning(),
        }
    }

    /// Sets aside an entry that cannot be read, so that another can be written.
    pub fn set_aside_unreadable(&self) -> Result<(), Diagnostic> {
        match self.store.set_aside(&self.name()) {
            Some(_) => Ok(()),
            None => Err(self.cannot_write("the existing file cannot be read or moved")),
        }
    }

    pub fn cannot_write(&self, cause: &str) -> Diagnostic {
        Diagnostic::cannot_write(&self.store.path_of(&self.name()), cause)
    }
}

/// A ruleset's name with only the characters that any file system takes. It has no dot.
pub fn safe_file_name(ruleset: &str) -> String {
    ruleset.chars().take(64).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect()
}
