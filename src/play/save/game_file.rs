//! A file of which each game has one, whatever its version, maps and settings: its ledger, or its unlocked levels.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::saves::Saves;
use super::shared_maps::EncodedFile;
use super::write_batch::WriteBatch;
use crate::pack::Rules;
use crate::play::lasting::{Ledger, ReachedLevels};
use crate::play::store::{
    LASTING_FOLDER, REACHED_FOLDER, Store, StoreEntry, from_stored_text, hash_of_game, safe_file_name,
};
use crate::source::{Diagnostic, TextFile};

const NOT_SAVED: &str = "Your progress could not be saved, because storage is full or cannot be written to.";

/// What a `GameFile` can hold. The default stands for a file that is missing.
pub trait GameRecord: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FOLDER: &str;
    /// What error messages call the file.
    const NOUN: &str;

    /// Adds the progress in a record from another store.
    fn merge(&mut self, other: Self);
}

impl GameRecord for Ledger {
    const FOLDER: &str = LASTING_FOLDER;
    const NOUN: &str = "progress record";

    fn merge(&mut self, other: Ledger) {
        self.import(other);
    }
}

impl GameRecord for ReachedLevels {
    const FOLDER: &str = REACHED_FOLDER;
    const NOUN: &str = "list of unlocked levels";

    fn merge(&mut self, other: ReachedLevels) {
        self.add(other);
    }
}

#[derive(Clone)]
pub struct GameFile<T> {
    entry: StoreEntry,
    saves: Saves,
    record: PhantomData<fn() -> T>,
}

impl<T: GameRecord> GameFile<T> {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> GameFile<T> {
        let stem = format!("{}/{}-{}", T::FOLDER, safe_file_name(&rules.stored_name), hash_of_game(rules));
        GameFile { entry: StoreEntry::at(store, stem), saves: Saves::of(store, rules), record: PhantomData }
    }

    /// Reads the record, and sets its file aside if that is damaged or from a newer Gridling.
    pub fn read(&self) -> Result<T, Diagnostic> {
        if !self.entry.is_present() {
            return Ok(T::default());
        }
        self.entry.read_as(T::NOUN).map_err(|error| self.entry.set_aside(error.of_damaged(T::NOUN)))
    }

    /// Changes the record under the store's lock, so that no other window's change is lost. After a damaged file has
    /// been set aside, the change is made to an empty record, and the result is the warning about that file.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<(), Diagnostic> {
        let _lock = self.entry.store.lock();
        let read = self.read();
        let before = read.clone().unwrap_or_default();
        let mut record = before.clone();
        change(&mut record);
        if record != before {
            let is_in_the_way = read.is_err() && self.entry.is_present();
            let cleared = if is_in_the_way { self.entry.set_aside_unreadable() } else { Ok(()) };
            cleared.and_then(|()| self.write(&record)).map_err(|error| error.with_plain_text(NOT_SAVED))?;
        }
        read.map(|_| ())
    }

    /// Merges in this file's counterpart, if there is one among `entries`, which are another store's texts by name.
    pub(super) fn import(&self, entries: &BTreeMap<String, String>) -> Result<(), Diagnostic> {
        let Some((name, text)) = entries.get_key_value(&self.entry.name()) else { return Ok(()) };
        let imported = from_stored_text(&TextFile::new(name, text.as_str()), T::NOUN);
        let imported = imported.map_err(|error| error.of_damaged(T::NOUN))?;
        self.update(|record| record.merge(imported))
    }

    fn write(&self, record: &T) -> Result<(), Diagnostic> {
        let file = EncodedFile { text: self.entry.encode(record)?, maps: Vec::new() };
        // On a disk, deleting games may free no space, so each new attempt would cost the player another one.
        let may_make_room = self.entry.store.frees_space_at_once();
        WriteBatch { may_make_room, ..self.saves.batch() }.write(&file, &self.entry)
    }
}
