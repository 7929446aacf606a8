//! All that an exported game has stored, as one file that the player can keep, or load in another browser.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::earlier_games::EarlierGame;
use super::game_file::GameFile;
use super::results::Results;
use super::saves::Saves;
use super::shared_maps::{EncodedFile, SHARED_MAPS_FOLDER};
use crate::limits;
use crate::pack::Rules;
use crate::play::lasting::{Ledger, ReachedLevels};
use crate::play::load::BundleLabel;
use crate::play::score::{ScoreTable, replay_entry};
use crate::play::store::{
    BEST_FOLDER, LASTING_FOLDER, MapText, SAVES_FOLDER, SETTINGS_FILE, Store, StoreEntry, from_stored_text, is_intact,
    safe_file_name, to_stored_text,
};
use crate::source::{Diagnostic, TextFile, printable};

const NOUN: &str = "progress file";

#[derive(Serialize, Deserialize)]
pub struct ProgressFile {
    /// The identity of the export that the progress is from.
    progress_of: String,
    title: String,
    /// The text of each entry, by its name in the store.
    entries: BTreeMap<String, String>,
}

impl ProgressFile {
    pub fn of(store: &dyn Store, label: &BundleLabel) -> ProgressFile {
        let mut entries = BTreeMap::new();
        let mut pending = [SAVES_FOLDER, BEST_FOLDER, LASTING_FOLDER, SETTINGS_FILE].map(str::to_owned).to_vec();
        while let Some(name) = pending.pop() {
            match store.read(&name, limits::MAX_STORED_FILE_BYTES) {
                Ok(bytes) => _ = entries.insert(name, String::from_utf8_lossy(&bytes).into_owned()),
                Err(_) => pending.extend(store.list(&name).iter().map(|inner| format!("{name}/{inner}"))),
            }
        }
        ProgressFile { progress_of: label.identity.clone(), title: label.title.clone(), entries }
    }

    pub fn to_text(&self) -> Result<String, String> {
        to_stored_text(self)
    }

    /// Whether `file` is meant to be a progress file, even if it is damaged or cut short.
    pub fn is_progress_file(file: &TextFile) -> bool {
        file.text.contains("\"progress_of\"")
    }

    /// Reads a progress file. Fails if it is from any other game than the one that `label` describes.
    pub fn from_text(file: &Arc<TextFile>, label: &BundleLabel) -> Result<ProgressFile, Diagnostic> {
        let progress: ProgressFile = from_stored_text(file, NOUN).map_err(|error| error.of_damaged(NOUN))?;
        if progress.progress_of != label.identity {
            let (name, title) = (&file.name, printable(&progress.title, 80));
            let message = format!("{name} has the progress of another game or set of levels, exported as {title}");
            return Err(Diagnostic::error(message));
        }
        Ok(progress)
    }

    /// Adds the file's progress to the store's, and replaces none of that. The file's game becomes the latest.
    /// Returns how many of the file's earlier games found no room.
    pub fn merge_into(&self, store: &Arc<dyn Store>, rules: &Arc<Rules>) -> Result<usize, Diagnostic> {
        let saves = Saves::of(store, rules);
        if let Some(text) = self.entries.get(&saves.latest.name()) {
            saves.import_latest(&self.with_maps(text))?;
        }
        if let Some(settings) = self.entries.get(SETTINGS_FILE)
            && !store.has(SETTINGS_FILE)
        {
            store.write(SETTINGS_FILE, settings)?;
        }
        GameFile::<Ledger>::of(store, rules).import(&self.entries)?;
        GameFile::<ReachedLevels>::of(store, rules).import(&self.entries)?;
        let files = self.files_in(&saves.earlier.folder);
        let mut earlier: Vec<_> =
            files.filter_map(|(name, text)| Some((EarlierGame::of_file_name(name)?, text))).collect();
        earlier.sort_by_key(|(game, _)| game.number);
        let left_out =
            earlier.iter().filter(|(game, text)| !saves.import_earlier(&self.with_maps(text), *game)).count();
        // The scores come last, so that their replays take no room from the saves.
        let results = Results::of(store, rules);
        for (file_name, text) in self.files_in(BEST_FOLDER) {
            let Some(stem) = file_name.strip_suffix(".json") else { continue };
            let entry = StoreEntry::at(store, format!("{BEST_FOLDER}/{stem}"));
            let is_in_old_format = file_name.starts_with(&format!("{}.", safe_file_name(&rules.stored_name)));
            if !is_in_old_format {
                let table = from_stored_text(&TextFile::new(file_name, text.as_str()), ScoreTable::NOUN);
                let replays = |hash| Some(self.with_maps(self.entries.get(&replay_entry(&entry, hash).name())?));
                results.merge(&entry, table.map_err(|error| error.of_damaged(ScoreTable::NOUN))?, &replays)?;
            } else if !entry.is_present() {
                let _lock = store.lock();
                saves.batch().write(&self.with_maps(text), &entry)?;
            }
        }
        Ok(left_out)
    }

    /// The entries in one folder, by their file names. No name can lead out of that folder.
    fn files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a String)> {
        self.entries.iter().filter_map(move |(name, text)| {
            let file_name = name.strip_prefix(folder)?.strip_prefix('/')?;
            if file_name.contains(['/', '\\', ':']) { None } else { Some((file_name, text)) }
        })
    }

    /// A stored file's text, with those of the progress file's maps that it refers to.
    fn with_maps(&self, text: &str) -> EncodedFile {
        let mut maps = Vec::new();
        for (file_name, map) in self.files_in(SHARED_MAPS_FOLDER) {
            if text.contains(file_name) && is_intact(file_name, map.as_bytes()) {
                maps.push(MapText { file_name: file_name.to_owned(), text: map.clone() });
            }
        }
        EncodedFile { text: text.to_owned(), maps }
    }
}
