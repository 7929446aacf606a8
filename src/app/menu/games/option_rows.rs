//! The rows of a game's options page: which rows there are, their text, and how their values change.

use std::path::Path;

use super::loaded_game::LoadedGame;
use crate::pack::{MapChoice, Preset, Setting, SettingId, SettingType, SettingValue, to_six_places};
use crate::play::{LoadOptions, list_bots};
use crate::source::{Node, name_as_words};

/// The value shown when no map or preset has been chosen, unless a listed one is the same as the default.
const DEFAULT_LABEL: &str = "Standard";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionRow {
    Continue,
    NewGame,
    Scores,
    Levels,
    EarlierGames,
    Map,
    Preset,
    Setting(SettingId),
    PlayedBy,
    Controls,
    Edit,
    EraseProgress,
    Advanced,
    Details,
}

impl OptionRow {
    pub fn has_value(self) -> bool {
        matches!(self, OptionRow::Map | OptionRow::Preset | OptionRow::Setting(_) | OptionRow::PlayedBy)
    }

    pub fn opens_a_page(self) -> bool {
        !self.has_value() && !matches!(self, OptionRow::Continue | OptionRow::NewGame)
    }
}

/// Which of a game's two pages of options is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OptionGroup {
    Main,
    /// The settings that the ruleset marks as `advanced`.
    Advanced,
}

#[derive(Default)]
pub struct OptionText {
    pub name: String,
    pub value: String,
    /// The explanation that appears in the row, or beside the list while the row is selected.
    pub about: String,
}

impl OptionText {
    fn new(name: &str, value: &str, about: &str) -> OptionText {
        OptionText { name: name.into(), value: value.into(), about: about.into() }
    }

    /// The text of the Details row, which even a game that has never loaded has.
    pub fn details() -> OptionText {
        OptionText::new("Details", "", "For modders: where the rules come from, and any errors")
    }
}

/// A read-only view of one game's options as rows. A method that changes a value returns new `LoadOptions`.
pub struct OptionRows<'a> {
    game: &'a LoadedGame,
    /// The player's current options. They may be newer than those that `game` was loaded with, and may not load.
    options: &'a LoadOptions,
    /// The map file that the game was exported with, if any.
    exported_map: Option<MapChoice>,
}

impl<'a> OptionRows<'a> {
    pub fn new(game: &'a LoadedGame, options: &'a LoadOptions, exported_map: Option<MapChoice>) -> OptionRows<'a> {
        OptionRows { game, options, exported_map }
    }

    /// The rows that apply to this game, from top to bottom.
    pub fn all(&self, group: OptionGroup) -> Vec<OptionRow> {
        let setup = &self.game.setup;
        let settings = |is_advanced: bool| {
            // If levels can be locked, only the level picker chooses one.
            let is_locked =
                |id: SettingId| self.setting(id).name == Setting::LEVEL && setup.rules.map.unlocks_in_order();
            let ids = setup.rules.settings.indices().filter(move |&id| !is_locked(id) && !self.setting(id).is_hidden);
            ids.filter(move |&id| setup.rules.settings[id].is_advanced == is_advanced).map(OptionRow::Setting)
        };
        if group == OptionGroup::Advanced {
            return settings(true).collect();
        }
        let mut rows = Vec::new();
        if self.game.has_save() {
            rows.push(OptionRow::Continue);
        }
        rows.push(OptionRow::NewGame);
        if self.game.new_game_preview.may_have_results {
            rows.push(OptionRow::Scores);
        }
        if !self.game.earlier_games.is_empty() {
            rows.push(OptionRow::EarlierGames);
        }
        if !self.other_maps().is_empty() {
            rows.push(OptionRow::Map);
        }
        // This row comes and goes as the map changes. Above the Map row, it would move that row from under the mouse.
        if setup.level_count() > 1 {
            rows.push(OptionRow::Levels);
        }
        if !self.other_presets().is_empty() {
            rows.push(OptionRow::Preset);
        }
        rows.extend(settings(false));
        rows.extend([OptionRow::PlayedBy, OptionRow::Controls]);
        if !setup.rules.lasting.is_empty() {
            rows.push(OptionRow::EraseProgress);
        }
        if self.game.can_edit {
            rows.push(OptionRow::Edit);
        }
        if settings(true).next().is_some() {
            rows.push(OptionRow::Advanced);
        }
        if !self.game.is_exported {
            rows.push(OptionRow::Details);
        }
        rows
    }

    pub fn text(&self, row: OptionRow) -> OptionText {
        let (setup, text) = (&self.game.setup, OptionText::new);
        match row {
            OptionRow::Continue => {
                let saved = self.game.saved_game.clone().unwrap_or_default();
                let about = saved.written_at.map_or("Your saved game".to_owned(), |time| format!("Saved on {time}"));
                text("Continue", &saved.description, &about)
            }
            OptionRow::NewGame => text("New game", "", "Start a new game with the options on this page"),
            OptionRow::Scores => {
                let is_one_game = setup.level_count() == 1 || setup.joins_levels();
                let best = self.game.new_game_preview.scores.best().filter(|_| is_one_game);
                let best = best.map(|best| best.summary()).unwrap_or_default();
                text("Scores", &best, "Your ten best results, with replays to watch")
            }
            OptionRow::EarlierGames => {
                text("Earlier games", &self.game.earlier_games.len().to_string(), "Go back to an older saved game")
            }
            OptionRow::Levels => {
                let count = format!("{} levels", setup.level_count());
                text("Choose a level", &count, "See every level and your best results")
            }
            OptionRow::Map => match self.chosen_map() {
                Some(ListedMap::Own(path)) => {
                    let name = name_as_words(&Path::new(&path).file_stem().unwrap_or_default().to_string_lossy());
                    text("Map", &format!("{name} (yours)"), "A map that you saved in the editor")
                }
                Some(ListedMap::Named(name)) => text("Map", &name_as_words(&name), "The board to play on"),
                None => {
                    let name = self.game.default_map_name.as_deref().unwrap_or(DEFAULT_LABEL);
                    text("Map", &name_as_words(name), "The board to play on")
                }
            },
            OptionRow::Preset => {
                let chosen = self.options.choices.preset.as_ref();
                let preset = setup.rules.presets.iter().find(|preset| Some(&preset.name) == chosen);
                match preset.or(self.default_preset()) {
                    preset if self.departs_from(preset) => text("Preset", "Custom", "Ready-made settings"),
                    Some(preset) => text("Preset", &name_as_words(&preset.name), &preset.about),
                    None => text("Preset", DEFAULT_LABEL, "Ready-made settings"),
                }
            }
            OptionRow::Setting(id) => {
                let setting = self.setting(id);
                text(&setting.label, &setting.wording.describe(&self.value_of(id)), &setting.about)
            }
            OptionRow::PlayedBy => {
                let player =
                    self.options.bot.as_ref().map_or("You".to_owned(), |bot| format!("{} bot", name_as_words(bot)));
                text("Played by", &player, "Play yourself, or watch a bot")
            }
            OptionRow::Controls => text("Controls", "", "Change this game's keys and pad buttons"),
            OptionRow::Edit => text("Level editor", "", "Change this map, or draw your own"),
            OptionRow::EraseProgress => {
                text("Erase progress", "", "Give up what you have earned. Levels stay unlocked.")
            }
            OptionRow::Advanced => text("Advanced", "", "For modders: technical settings"),
            OptionRow::Details => OptionText::details(),
        }
    }

    pub fn setting(&self, id: SettingId) -> &'a Setting {
        &self.game.setup.rules.settings[id]
    }

    /// A setting's current value. It may be one with which the game failed to load.
    fn value_of(&self, id: SettingId) -> SettingValue {
        let setting = self.setting(id);
        let chosen = self.options.choices.set.iter().find(|(key, _)| *key == setting.name);
        let chosen = chosen.and_then(|(_, node)| setting.parse_value(node).ok());
        chosen.unwrap_or_else(|| self.game.setup.settings[id].value.clone())
    }

    /// Whether Left and Right can step through a row's values. Lists, and texts with no names, can only be typed.
    pub fn has_steps(&self, row: OptionRow) -> bool {
        let OptionRow::Setting(id) = row else { return row.has_value() };
        self.next_value(id, 1).is_some()
    }

    /// Whether a row's setting is on, or `None` if the row is not a switch.
    pub fn switch_state(&self, row: OptionRow) -> Option<bool> {
        let OptionRow::Setting(id) = row else { return None };
        if let SettingValue::Switch(is_on) = self.value_of(id) { Some(is_on) } else { None }
    }

    /// Whether stepping reaches all of a row's values and then starts again, so that none needs to be typed.
    pub fn wraps_around(&self, row: OptionRow) -> bool {
        let OptionRow::Setting(id) = row else { return row.has_value() };
        self.setting(id).listed_values().is_some()
    }

    /// The maps besides the default: the ruleset's, and then the player's own.
    fn other_maps(&self) -> Vec<ListedMap> {
        let mut named = self.game.setup.rules.starting_maps();
        named.retain(|name| Some(name) != self.game.default_map_name.as_ref());
        let own = self.game.map_copies.iter().map(|path| ListedMap::Own(path.to_string_lossy().into_owned()));
        let mut maps: Vec<ListedMap> = named.into_iter().map(ListedMap::Named).chain(own).collect();
        maps.extend(self.chosen_map().filter(|chosen| !maps.contains(chosen)));
        maps
    }

    /// The chosen map, or `None` for the default.
    fn chosen_map(&self) -> Option<ListedMap> {
        match self.options.choices.map.clone()? {
            MapChoice::Named(name) if Some(&name) != self.game.default_map_name.as_ref() => {
                Some(ListedMap::Named(name))
            }
            MapChoice::Path(path) if !self.game.is_exported => Some(ListedMap::Own(path)),
            _ => None,
        }
    }

    /// The preset that changes nothing, if there is one. It lends the defaults its name.
    fn default_preset(&self) -> Option<&'a Preset> {
        let rules = &self.game.setup.rules;
        let has_config = rules.layers.iter().any(|layer| layer.config.is_some());
        rules
            .presets
            .iter()
            .find(|preset| !has_config && !preset.sets_map() && preset.changes(&rules.settings).is_empty())
    }

    /// Whether the player has given a setting another value than the preset, or else the ruleset, gives it.
    fn departs_from(&self, preset: Option<&Preset>) -> bool {
        let settings = &self.game.setup.rules.settings;
        let changes = preset.map(|preset| preset.changes(settings)).unwrap_or_default();
        let departs = |(id, setting): (SettingId, &Setting)| {
            let is_chosen =
                self.options.choices.set.iter().any(|(key, _)| *key == setting.name && key != Setting::LEVEL);
            let value = self.value_of(id);
            let in_preset = changes.iter().find(|(name, _)| *name == setting.name);
            is_chosen && !in_preset.map_or_else(|| setting.is_default(&value), |(_, wanted)| *wanted == value)
        };
        settings.iter_enumerated().any(departs)
    }

    /// The names of the presets besides the default.
    fn other_presets(&self) -> Vec<String> {
        let default = self.default_preset().map(|preset| &preset.name);
        let names = self.game.setup.rules.presets.iter().map(|preset| &preset.name);
        names.filter(|&name| Some(name) != default).cloned().collect()
    }

    /// The options with a row moved to its next (1) or previous (-1) value, or `None` if the row has no steps.
    pub fn stepped(&self, row: OptionRow, direction: i64) -> Option<LoadOptions> {
        let setup = &self.game.setup;
        let mut options = self.options.clone();
        let LoadOptions { choices, bot, .. } = &mut options;
        match row {
            OptionRow::Map => {
                choices.map = match cycle_with_default(self.other_maps(), self.chosen_map(), direction) {
                    Some(ListedMap::Own(path)) => Some(MapChoice::Path(path)),
                    Some(ListedMap::Named(name)) => Some(MapChoice::Named(name)),
                    None => self.exported_map.clone(),
                };
                choices.set.retain(|(key, _)| key != Setting::LEVEL);
            }
            OptionRow::Preset => {
                choices.preset = cycle_with_default(self.other_presets(), choices.preset.take(), direction);
                choices.set.clear();
            }
            OptionRow::PlayedBy => {
                let names = list_bots(&setup.files, &setup.rules).into_iter().map(|(name, _)| name);
                *bot = cycle_with_default(names.collect(), bot.take(), direction);
            }
            OptionRow::Setting(id) => {
                choices.choose(&self.setting(id).name, &self.next_value(id, direction)?.to_string())
            }
            _ => return None,
        }
        Some(options)
    }

    fn next_value(&self, id: SettingId, direction: i64) -> Option<SettingValue> {
        let (setup, setting, current) = (&self.game.setup, self.setting(id), self.value_of(id));
        if let Some(values) = setting.listed_values() {
            return cycle(values, &current, direction);
        }
        match (&setting.allowed, &current) {
            (SettingType::Number(range), SettingValue::Number(number)) => {
                let is_level = setting.name == Setting::LEVEL && setup.rules.map.levels.is_some();
                let max = if is_level { setup.level_count() as i64 } else { *range.end() };
                let moved = number.saturating_add(direction * setting.step as i64);
                Some(SettingValue::Number(moved.min(max).max(*range.start())))
            }
            (SettingType::Fraction(range), SettingValue::Fraction(fraction)) => {
                let moved = fraction + direction as f64 * setting.step;
                Some(SettingValue::Fraction(to_six_places(moved.min(*range.end()).max(*range.start()))))
            }
            _ => cycle(setting.wording.names.iter().map(|(value, _)| value.clone()).collect(), &current, direction),
        }
    }

    /// The options with a setting changed to typed text, if the setting allows it. Empty text restores the default.
    pub fn with_typed_value(&self, id: SettingId, text: &str) -> Option<LoadOptions> {
        let setting = self.setting(id);
        let mut options = self.options.clone();
        options.choices.set.retain(|(key, _)| *key != setting.name);
        if !text.is_empty() {
            let argument = setting.wording.typed_as_argument(text, &setting.allowed);
            setting.parse_value(&Node::from_argument(&setting.name, &argument)).ok()?;
            options.choices.choose(&setting.name, &argument);
        }
        Some(options)
    }
}

/// A map that the Map row offers.
#[derive(PartialEq)]
enum ListedMap {
    Named(String),
    /// The path of a map of the player's own.
    Own(String),
}

/// The value after or before `current` in a cycle of `values`, or `None` if there are none.
fn cycle<T: PartialEq>(values: Vec<T>, current: &T, direction: i64) -> Option<T> {
    let index = values.iter().position(|value| value == current).unwrap_or(0) as i64 + direction;
    let index = index.checked_rem_euclid(values.len() as i64)?;
    values.into_iter().nth(index as usize)
}

/// The value after or before `current`, in a cycle of `None` (the default) followed by `others`.
fn cycle_with_default<T: PartialEq>(others: Vec<T>, current: Option<T>, direction: i64) -> Option<T> {
    cycle(std::iter::once(None).chain(others.into_iter().map(Some)).collect(), &current, direction)?
}
