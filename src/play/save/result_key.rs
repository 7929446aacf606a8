//! The names under which results are stored.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::level_matching::hash_of_level;
use crate::pack::{Map, Rules, Setting, SettingValue, Setup};
use crate::play::store::{BEST_FOLDER, Fingerprint, Store, StoreEntry, safe_file_name};

/// What a result is for.
#[derive(Clone, Copy)]
pub enum ResultKey<'a> {
    /// A game from its start to its end.
    Game(&'a Setup),
    /// The moment when one of several levels that make a game was won, wherever that game began.
    Level(&'a Setup, &'a Map),
}

impl ResultKey<'_> {
    /// The name depends on the rows of a level and not on its number, so levels can be inserted or moved.
    pub fn entry(self, store: &Arc<dyn Store>) -> StoreEntry {
        let (ResultKey::Game(setup) | ResultKey::Level(setup, _)) = self;
        self.entry_with_id(store, filing_id(&setup.rules))
    }

    /// The entry that the result had before the ruleset was given its `id`. This is `None` if it has no `id`.
    pub fn entry_without_id(self, store: &Arc<dyn Store>) -> Option<StoreEntry> {
        let (ResultKey::Game(setup) | ResultKey::Level(setup, _)) = self;
        filing_id(&setup.rules).map(|_| self.entry_with_id(store, None))
    }

    fn entry_with_id(self, store: &Arc<dyn Store>, id: Option<&str>) -> StoreEntry {
        let (ResultKey::Game(setup) | ResultKey::Level(setup, _)) = self;
        let rules = &setup.rules;
        let mut settings = changed_settings(setup);
        if rules.map.levels.is_some() || matches!(self, ResultKey::Level(..)) {
            settings.remove(Setting::LEVEL);
        }
        let maps = match self {
            ResultKey::Game(_) => {
                json!(Vec::from_iter(setup.map.iter().chain(&setup.map_set.later).map(|map| hash_of_level(&map.lines))))
            }
            ResultKey::Level(_, map) => json!({ "cleared": hash_of_level(&map.lines) }),
        };
        // An export has a store to itself, so its levels stay solved when a mod is renamed or gets a new version.
        let mods = if rules.is_exported { json!([]) } else { mods_of(rules) };
        let hash = Fingerprint::of(&json!([rules.stored_name, id, mods, settings, maps]).to_string());
        StoreEntry::at(store, format!("{BEST_FOLDER}/{}-{hash}", safe_file_name(&rules.stored_name)))
    }
}

/// The `id` that tells a game from another of its name and mods' names. An export needs none, having a store to itself.
pub fn filing_id(rules: &Rules) -> Option<&str> {
    if rules.is_exported { None } else { rules.id.as_deref() }
}

pub fn mods_of(rules: &Rules) -> serde_json::Value {
    json!(Vec::from_iter(rules.mods.iter().map(|stamp| (&stamp.name, &stamp.version))))
}

/// The settings that are not at their defaults. A ruleset can therefore gain a setting and keep its results.
pub fn changed_settings(setup: &Setup) -> BTreeMap<&str, &SettingValue> {
    let declared = setup.rules.settings.iter().zip(&setup.settings);
    let changed = declared.filter(|(setting, chosen)| setting.value(&setting.default).as_ref() != Ok(&chosen.value));
    changed.map(|(setting, chosen)| (setting.name.as_str(), &chosen.value)).collect()
}
