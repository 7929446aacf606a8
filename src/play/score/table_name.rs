//! What tells a game's score tables apart in the menu: the level, the map and the settings, in a player's words.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::pack::{MapOrigin, Setting, SettingValue, Setup};
use crate::play::store::Fingerprint;
use crate::source::{name_as_words, printable};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TableName {
    /// A hash of the game's name, `id`, mods and their versions. Tables with another hash belong to another game.
    pub game: Fingerprint,
    /// The map and the settings, such as "Garden, Lives: 5". It is empty for the defaults.
    pub options: String,
    /// The level's number, if the game has several and each is a separate game.
    pub level: Option<usize>,
}

impl TableName {
    pub fn of(setup: &Setup, game: Fingerprint) -> TableName {
        let mut parts: Vec<String> = map_in_words(setup).into_iter().chain(settings_in_words(setup)).collect();
        if setup.joins_levels() && setup.start_level() > 1 {
            parts.push(format!("From level {}", setup.start_level()));
        }
        let level = if setup.level_count() > 1 && !setup.joins_levels() { Some(setup.start_level()) } else { None };
        TableName { game, options: parts.join(", "), level }
    }

    /// Whether the table is of the whole game with its default options.
    pub fn is_standard(&self) -> bool {
        self.options.is_empty() && self.level.is_none()
    }

    /// The whole name, such as "Level 3" or "Garden, Fast".
    pub fn text(&self) -> String {
        let options = printable(&self.options, 200);
        match self.level {
            Some(level) if options.is_empty() => format!("Level {level}"),
            Some(level) => format!("{options}, level {level}"),
            None if self.is_standard() => "Standard game".to_owned(),
            None => options,
        }
    }
}

fn map_in_words(setup: &Setup) -> Option<String> {
    let name = match &setup.map_origin {
        Some(MapOrigin::File(path)) => Path::new(path).file_stem()?.to_string_lossy().into_owned(),
        Some(MapOrigin::Named(name)) => name.clone(),
        _ if setup.level_count() > 1 => return None,
        _ => setup.listed_name_of_map()?,
    };
    Some(name_as_words(&name))
}

/// The name of the preset that has exactly the changed settings, or else each of those with its value.
fn settings_in_words(setup: &Setup) -> Vec<String> {
    let rules = &setup.rules;
    let mut changed = changed_settings(setup);
    changed.retain(|&name, _| name != Setting::LEVEL || rules.map.levels.is_none());
    let presets = rules.presets.iter().filter(|preset| !preset.sets_map());
    let mut matching = presets.filter(|preset| {
        let changes = preset.changes(&rules.settings);
        changed == changes.iter().map(|(name, value)| (*name, value)).collect()
    });
    if let Some(preset) = matching.next() {
        return vec![name_as_words(&preset.name)];
    }
    let in_words = |setting: &Setting| {
        Some(format!("{}: {}", setting.label, setting.wording.describe(changed.get(setting.name.as_str())?)))
    };
    rules.settings.iter().filter_map(in_words).collect()
}

/// The settings that are not at their defaults. A ruleset can therefore gain a setting and keep its results.
pub fn changed_settings(setup: &Setup) -> BTreeMap<&str, &SettingValue> {
    let declared = setup.rules.settings.iter().zip(&setup.settings);
    let changed = declared.filter(|(setting, chosen)| !setting.is_default(&chosen.value));
    changed.map(|(setting, chosen)| (setting.name.as_str(), &chosen.value)).collect()
}
