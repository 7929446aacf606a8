//! The rows of a game's options page: which rows there are, their text, and how their values change.

use std::path::Path;

use super::listing::LoadedGame;
use crate::app::widgets::on_or_off;
use crate::pack::{MapChoice, Setting, SettingId, SettingType, SettingValue, to_six_places};
use crate::play::{LoadOptions, list_bots};
use crate::source::{Diagnostic, Node, name_as_words};

/// The value shown when no map or preset has been chosen.
const DEFAULT_LABEL: &str = "Standard";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionRow {
    Continue,
    NewGame,
    Levels,
    EarlierGames,
    Map,
    Preset,
    Setting(SettingId),
    PlayedBy,
    WatchBest,
    SaveBest,
    Edit,
    Details,
}

impl OptionRow {
    pub fn has_value(self) -> bool {
        matches!(self, OptionRow::Map | OptionRow::Preset | OptionRow::Setting(_) | OptionRow::PlayedBy)
    }

    pub fn opens_a_page(self) -> bool {
        matches!(self, OptionRow::Levels | OptionRow::EarlierGames | OptionRow::Edit | OptionRow::Details)
    }
}

#[derive(Default)]
pub struct OptionText {
    pub name: String,
    pub value: String,
    /// The explanation that appears in the row, or beside the list while the row is selected.
    pub about: String,
}

/// A read-only view of one game's options as rows. A method that changes a value returns new `LoadOptions`.
pub struct OptionRows<'a> {
    game: &'a LoadedGame,
    /// The player's current options. They may be newer than those that `game` was loaded with, and may not load.
    options: &'a LoadOptions,
    defaults: &'a LoadOptions,
}

impl<'a> OptionRows<'a> {
    pub fn new(game: &'a LoadedGame, options: &'a LoadOptions, defaults: &'a LoadOptions) -> OptionRows<'a> {
        OptionRows { game, options, defaults }
    }

    /// The rows that apply to this game, from top to bottom.
    pub fn all(&self) -> Vec<OptionRow> {
        let setup = &self.game.setup;
        let mut rows = Vec::new();
        if self.game.has_save() {
            rows.push(OptionRow::Continue);
        }
        rows.push(OptionRow::NewGame);
        if !self.game.earlier_games.is_empty() {
            rows.push(OptionRow::EarlierGames);
        }
        if !self.map_names().is_empty() {
            rows.push(OptionRow::Map);
        }
        // This row comes and goes as the map changes. Above the Map row, it would move that row from under the mouse.
        if setup.level_count() > 1 {
            rows.push(OptionRow::Levels);
        }
        if !setup.rules.presets.is_empty() {
            rows.push(OptionRow::Preset);
        }
        rows.extend(setup.rules.settings.indices().map(OptionRow::Setting));
        rows.push(OptionRow::PlayedBy);
        // If each level is a separate game, the level picker offers the replays instead.
        let is_one_game = setup.level_count() == 1 || setup.joins_levels();
        if is_one_game && self.game.new_game_preview.record.has_replay() {
            rows.extend([OptionRow::WatchBest, OptionRow::SaveBest]);
        }
        if self.game.can_edit {
            rows.push(OptionRow::Edit);
        }
        if !self.game.is_exported {
            rows.push(OptionRow::Details);
        }
        rows
    }

    pub fn text(&self, row: OptionRow) -> OptionText {
        let setup = &self.game.setup;
        let text = |name: &str, value: &str, about: &str| OptionText {
            name: name.into(),
            value: value.into(),
            about: about.into(),
        };
        match row {
            OptionRow::Continue => text("Continue", "", "Continue your saved game"),
            OptionRow::NewGame => text("New game", "", "Start a new game with the options on this page"),
            OptionRow::EarlierGames => {
                text("Earlier games", &self.game.earlier_games.len().to_string(), "Go back to an older saved game")
            }
            OptionRow::Levels => {
                let count = format!("{} levels", setup.level_count());
                text("Choose a level", &count, "See every level and your best results")
            }
            OptionRow::Map => match self.map_name() {
                Some(name) if self.is_map_copy(&name) => {
                    let file = Path::new(&name).file_name().unwrap_or_default();
                    text("Map", &file.to_string_lossy(), "A map that you saved in the editor")
                }
                name => text("Map", &name_as_words(name.as_deref().unwrap_or(DEFAULT_LABEL)), "The board to play on"),
            },
            OptionRow::Preset => {
                let chosen = self.options.choices.preset.as_ref();
                match setup.rules.presets.iter().find(|preset| Some(&preset.name) == chosen) {
                    Some(preset) => text("Preset", &name_as_words(&preset.name), &preset.about),
                    None => text("Preset", DEFAULT_LABEL, "Ready-made settings"),
                }
            }
            OptionRow::Setting(id) => {
                let setting = &setup.rules.settings[id];
                let value = self.setting_text(id);
                match setting.allowed {
                    SettingType::Switch => text(&setting.label, on_or_off(value == "true"), &setting.about),
                    SettingType::Numbers(_) => {
                        let numbers = value.trim_matches(['[', ']']).replace(',', "");
                        text(&setting.label, &numbers, &setting.about)
                    }
                    _ => text(&setting.label, &value, &setting.about),
                }
            }
            OptionRow::PlayedBy => {
                let player =
                    self.options.bot.as_ref().map_or("You".to_owned(), |bot| format!("{} bot", name_as_words(bot)));
                text("Played by", &player, "Play yourself, or watch a bot")
            }
            OptionRow::WatchBest => text("Watch your best", "", "The replay of your best result with these options"),
            OptionRow::SaveBest => text("Save its replay", "", "Save your best game as a file that you can share"),
            OptionRow::Edit => text("Level editor", "", "Change this map, or draw your own"),
            OptionRow::Details => text("Details", "", "Where the rules come from, and the command for this game"),
        }
    }

    /// A setting's current value as it would be written after `--set NAME=`. It may be one that failed to load.
    fn setting_text(&self, id: SettingId) -> String {
        let setup = &self.game.setup;
        let chosen = self.options.choices.set.iter().find(|(key, _)| *key == setup.rules.settings[id].name);
        chosen.map_or_else(|| setup.settings[id].value.to_string(), |(_, node)| node.span.file.text.clone())
    }

    /// Whether Left and Right can step through a row's values. Free text and lists of numbers can only be typed.
    pub fn has_steps(&self, row: OptionRow) -> bool {
        let OptionRow::Setting(id) = row else { return row.has_value() };
        match &self.game.setup.rules.settings[id].allowed {
            SettingType::Text(choices) => !choices.is_empty(),
            SettingType::Numbers(_) => false,
            _ => true,
        }
    }

    /// Whether a row's setting is on, or `None` if the row is not a switch.
    pub fn switch_state(&self, row: OptionRow) -> Option<bool> {
        let OptionRow::Setting(id) = row else { return None };
        let is_switch = matches!(self.game.setup.rules.settings[id].allowed, SettingType::Switch);
        if is_switch { Some(self.setting_text(id) == "true") } else { None }
    }

    /// Whether stepping past a row's last value leads to its first. A number stops at the ends of its range.
    pub fn wraps_around(&self, row: OptionRow) -> bool {
        let OptionRow::Setting(id) = row else { return row.has_value() };
        let allowed = &self.game.setup.rules.settings[id].allowed;
        self.has_steps(row) && !matches!(allowed, SettingType::Number(_) | SettingType::Fraction(_))
    }

    /// The names of the ruleset's maps, followed by the paths of the player's own maps.
    fn map_names(&self) -> Vec<String> {
        let map_copies = self.game.map_copies.iter().map(|path| path.to_string_lossy().into_owned());
        self.game.setup.rules.starting_maps().into_iter().chain(map_copies).collect()
    }

    fn is_map_copy(&self, name: &str) -> bool {
        self.game.map_copies.iter().any(|path| path == Path::new(name))
    }

    fn map_name(&self) -> Option<String> {
        match &self.options.choices.map {
            Some(MapChoice::Named(name)) => Some(name.clone()),
            Some(MapChoice::Path(path)) if self.is_map_copy(path) => Some(path.clone()),
            _ => None,
        }
    }

    /// The options with a row moved to its next (1) or previous (-1) value, or `None` if the row has no steps.
    pub fn stepped(&self, row: OptionRow, direction: i64) -> Option<LoadOptions> {
        let setup = &self.game.setup;
        let mut options = self.options.clone();
        let LoadOptions { choices, bot, .. } = &mut options;
        match row {
            OptionRow::Map => {
                choices.map = match cycle(self.map_names().into_iter(), self.map_name(), direction) {
                    Some(name) if self.is_map_copy(&name) => Some(MapChoice::Path(name)),
                    Some(name) => Some(MapChoice::Named(name)),
                    None => self.defaults.choices.map.clone().filter(|map| matches!(map, MapChoice::Path(_))),
                };
                choices.set.retain(|(key, _)| key != Setting::LEVEL);
            }
            OptionRow::Preset => {
                let names = setup.rules.presets.iter().map(|preset| preset.name.clone());
                choices.preset = cycle(names, choices.preset.take(), direction);
                choices.set.clear();
            }
            OptionRow::PlayedBy => {
                let names = list_bots(&setup.files, &setup.rules).into_iter().map(|(name, _)| name);
                *bot = cycle(names, bot.take(), direction);
            }
            OptionRow::Setting(id) => choices.choose(&setup.rules.settings[id].name, &self.next_value(id, direction)?),
            _ => return None,
        }
        Some(options)
    }

    fn next_value(&self, id: SettingId, direction: i64) -> Option<String> {
        let setup = &self.game.setup;
        let setting = &setup.rules.settings[id];
        let current = self.setting_text(id);
        match (&setting.allowed, &setup.settings[id].value) {
            (SettingType::Number(range), &SettingValue::Number(loaded)) => {
                let is_level = setting.name == Setting::LEVEL && setup.rules.map.levels.is_some();
                let max = if is_level { setup.level_count() as i64 } else { *range.end() };
                let moved = current.parse().unwrap_or(loaded).saturating_add(direction * setting.step as i64);
                Some(moved.min(max).max(*range.start()).to_string())
            }
            (SettingType::Fraction(range), &SettingValue::Fraction(loaded)) => {
                let moved = current.parse().unwrap_or(loaded) + direction as f64 * setting.step;
                Some(to_six_places(moved.min(*range.end()).max(*range.start())).to_string())
            }
            (SettingType::Switch, _) => Some((current != "true").to_string()),
            (SettingType::Text(texts), _) if !texts.is_empty() => {
                let index = texts.iter().position(|text| *text == current).unwrap_or(0) as i64 + direction;
                Some(texts[index.rem_euclid(texts.len() as i64) as usize].clone())
            }
            _ => None,
        }
    }

    /// The options with a setting changed to typed text, if the setting allows it. Empty text restores the default.
    pub fn with_typed_value(&self, id: SettingId, text: &str) -> Result<LoadOptions, Diagnostic> {
        let setting = &self.game.setup.rules.settings[id];
        let mut options = self.options.clone();
        if text.is_empty() {
            options.choices.set.retain(|(key, _)| *key != setting.name);
            return Ok(options);
        }
        let numbers: Vec<&str> = text.split([' ', ',', '[', ']']).filter(|number| !number.is_empty()).collect();
        let json = match setting.allowed {
            SettingType::Numbers(_) => format!("[{}]", numbers.join(", ")),
            _ => text.to_owned(),
        };
        setting.parse_value(&Node::from_argument(&setting.name, &json))?;
        options.choices.choose(&setting.name, &json);
        Ok(options)
    }
}

/// The name after or before `current`, in a cycle of `None` (the default) followed by `names`.
fn cycle(names: impl Iterator<Item = String>, current: Option<String>, direction: i64) -> Option<String> {
    let mut all: Vec<Option<String>> = std::iter::once(None).chain(names.map(Some)).collect();
    let index = all.iter().position(|name| *name == current).unwrap_or(0) as i64 + direction;
    all.swap_remove(index.rem_euclid(all.len() as i64) as usize)
}
