//! Finds results under the names that they have in formats 1 and 2.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;

use super::result_key::{ResultKey, changed_settings, mods_of};
use crate::pack::{Rules, Setting, SettingValue};
use crate::play::store::{BEST_FOLDER, Store, StoreEntry, safe_file_name};

/// Old names hold a level's number. A result is still found if its level has since moved by up to this many places.
const MAX_LEVEL_SHIFT: i64 = 200;

/// The results of one ruleset that are still in formats 1 and 2.
pub struct OldResults {
    store: Arc<dyn Store>,
    /// Their names in the store.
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

    /// An old name is a hash, so the only way to find one is to work out each name that the result may have had.
    pub fn entries_for(&self, key: ResultKey) -> Vec<StoreEntry> {
        if self.names.is_empty() {
            return Vec::new();
        }
        let (ResultKey::Game(setup) | ResultKey::Level(setup, _)) = key;
        let rules = &setup.rules;
        let mut settings = changed_settings(setup);
        let mut all_settings = Vec::new();
        let maps = match key {
            ResultKey::Level(_, map) => {
                settings.remove(Setting::LEVEL);
                vec![json!(map.lines), json!("cleared")]
            }
            ResultKey::Game(_) => {
                if rules.map.levels.is_some() {
                    settings.remove(Setting::LEVEL);
                    all_settings = with_nearby_levels(&settings, setup.level() as i64);
                }
                let later = setup.map_set.later.iter().map(|map| json!(map.lines));
                std::iter::once(json!(setup.map_lines_as_written())).chain(later).collect()
            }
        };
        all_settings.push(json!(settings).to_string());
        let mods = mods_of(rules).to_string();
        let maps = maps.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
        let entry = |settings: &String| {
            StoreEntry::new(&self.store, BEST_FOLDER, &rules.stored_name, &format!("[{mods},{settings},{maps}]"))
        };
        all_settings.iter().map(entry).filter(|entry| self.names.contains(&entry.name()) && entry.is_there()).collect()
    }
}

/// The settings as JSON, once with each level number near `level`.
fn with_nearby_levels(settings: &BTreeMap<&str, &SettingValue>, level: i64) -> Vec<String> {
    let with_level = |level: i64| {
        let level = SettingValue::Number(level);
        let mut settings = settings.clone();
        settings.insert(Setting::LEVEL, &level);
        serde_json::to_string(&settings).unwrap_or_default()
    };
    ((level - MAX_LEVEL_SHIFT).max(1)..=level + MAX_LEVEL_SHIFT).map(with_level).collect()
}
