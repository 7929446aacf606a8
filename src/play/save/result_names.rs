//! The names under which results are stored: today's, and those of formats 1 and 2.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;

use crate::pack::{Map, Rules, Setting, SettingValue, Setup};
use crate::play::score::{TableName, Twin, changed_settings};
use crate::play::store::{
    BEST_FOLDER, Fingerprint, Store, StoreEntry, hash_of_game, hash_of_level, safe_file_name, storage_id,
};

/// Old names include a level's number. A result is still found if its level has since moved by up to this many levels.
const MAX_LEVEL_SHIFT: usize = 200;

/// The game or level that a result belongs to.
#[derive(Clone, Copy)]
pub enum ResultKey<'a> {
    /// A game from its start to its end.
    Game(&'a Setup, &'a Twin),
    /// The moment when one of several levels that make a game was won, wherever that game began.
    Level(&'a Setup, &'a Twin, &'a Map),
}

impl<'a> ResultKey<'a> {
    pub fn setup(self) -> &'a Setup {
        let (ResultKey::Game(setup, _) | ResultKey::Level(setup, ..)) = self;
        setup
    }

    pub fn twin(self) -> &'a Twin {
        let (ResultKey::Game(_, twin) | ResultKey::Level(_, twin, _)) = self;
        twin
    }

    /// The result's entry. It is named by a level's rows and not its number, so levels can be inserted or moved.
    pub fn entry(self, store: &Arc<dyn Store>) -> StoreEntry {
        self.entry_with_id(store, storage_id(&self.setup().rules))
    }

    /// What the menu lists the result's table as, if it does list it.
    pub fn table_name(self) -> Option<TableName> {
        let ResultKey::Game(setup, _) = self else { return None };
        Some(TableName::of(setup, hash_of_version(&setup.rules)))
    }

    /// The entry that the result had before the ruleset was given its `id`. This is `None` if it has no `id`.
    pub fn entry_without_id(self, store: &Arc<dyn Store>) -> Option<StoreEntry> {
        if storage_id(&self.setup().rules).is_some() { Some(self.entry_with_id(store, None)) } else { None }
    }

    fn entry_with_id(self, store: &Arc<dyn Store>, id: Option<&str>) -> StoreEntry {
        let setup = self.setup();
        let rules = &setup.rules;
        let mut settings = changed_settings(setup);
        if rules.map.levels.is_some() || matches!(self, ResultKey::Level(..)) {
            settings.remove(Setting::LEVEL);
        }
        let maps = match self {
            ResultKey::Game(..) => {
                json!(Vec::from_iter(setup.map.iter().chain(&setup.map_set.later).map(|map| hash_of_level(&map.lines))))
            }
            ResultKey::Level(_, _, map) => json!({ "cleared": hash_of_level(&map.lines) }),
        };
        let twin = self.twin();
        let maps = if twin.is_first() { maps } else { json!([maps, twin.order, twin.map]) };
        let hash = Fingerprint::of(&json!([rules.stored_name, id, storage_mods(rules), settings, maps]).to_string());
        StoreEntry::at(store, format!("{BEST_FOLDER}/{}-{hash}", safe_file_name(&rules.stored_name)))
    }
}

/// A hash of the game and its mods' versions, since a new version starts its results afresh.
pub fn hash_of_version(rules: &Rules) -> Fingerprint {
    Fingerprint::of(&json!([hash_of_game(rules), storage_mods(rules)]).to_string())
}

/// An export has a store to itself, so its levels stay solved when a mod is renamed or gets a new version.
fn storage_mods(rules: &Rules) -> serde_json::Value {
    if rules.is_exported { json!([]) } else { mods_as_json(rules) }
}

pub fn mods_as_json(rules: &Rules) -> serde_json::Value {
    json!(Vec::from_iter(rules.mods.iter().map(|fingerprint| (&fingerprint.name, &fingerprint.version))))
}

/// The results of one ruleset that are still in formats 1 and 2.
pub struct OldResults {
    store: Arc<dyn Store>,
    /// The results' names in the store.
    names: BTreeSet<String>,
}

impl OldResults {
    pub fn of(store: &Arc<dyn Store>, rules: &Rules) -> OldResults {
        let prefix = format!("{}.", safe_file_name(&rules.stored_name));
        let files = store.list(BEST_FOLDER).into_iter().filter(|file| file.starts_with(&prefix));
        let names = files.filter(|file| file.ends_with(".json")).map(|file| format!("{BEST_FOLDER}/{file}"));
        OldResults { store: store.clone(), names: names.collect() }
    }

    pub fn entries(&self) -> impl Iterator<Item = StoreEntry> {
        self.names.iter().map(|name| StoreEntry::at(&self.store, name.trim_end_matches(".json").to_owned()))
    }

    /// The old entries for `key`. Their names are hashes, so every name that the result may have had is tried.
    /// Among twins, a result belongs to the one that is nearest to its level number, or without a number to the first.
    pub fn entries_for(&self, key: ResultKey) -> Vec<StoreEntry> {
        let twin = key.twin();
        if self.names.is_empty() || twin.map.is_some() {
            return Vec::new();
        }
        let setup = key.setup();
        let rules = &setup.rules;
        let mut settings = changed_settings(setup);
        let mut all_settings = Vec::new();
        let maps = match key {
            ResultKey::Level(_, _, map) => {
                settings.remove(Setting::LEVEL);
                vec![json!(map.lines), json!("cleared")]
            }
            ResultKey::Game(..) => {
                if rules.map.levels.is_some() {
                    settings.remove(Setting::LEVEL);
                    all_settings = settings_json_for_nearby_levels(&settings, setup.start_level(), twin);
                }
                let later = setup.map_set.later.iter().map(|map| json!(map.lines));
                std::iter::once(json!(setup.map_lines_as_written())).chain(later).collect()
            }
        };
        if twin.is_first() {
            all_settings.push(json!(settings).to_string());
        }
        let mods = mods_as_json(rules).to_string();
        let maps = maps.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
        let entry = |settings: &String| {
            StoreEntry::new(&self.store, BEST_FOLDER, &rules.stored_name, &format!("[{mods},{settings},{maps}]"))
        };
        let exists = |entry: &StoreEntry| self.names.contains(&entry.name()) && entry.is_present();
        all_settings.iter().map(entry).filter(exists).collect()
    }
}

/// The settings as JSON, once with each level number near `level`.
fn settings_json_for_nearby_levels(settings: &BTreeMap<&str, &SettingValue>, level: usize, twin: &Twin) -> Vec<String> {
    let with_level = |level: usize| {
        let level = SettingValue::Number(level as i64);
        let mut settings = settings.clone();
        settings.insert(Setting::LEVEL, &level);
        serde_json::to_string(&settings).unwrap_or_default()
    };
    let nearby = level.saturating_sub(MAX_LEVEL_SHIFT)..=level + MAX_LEVEL_SHIFT;
    nearby.filter(|level| twin.nearest_numbers.contains(level)).map(with_level).collect()
}
