//! The options on a game's page, and how keys change them.

use std::path::Path;

use super::listing::GameListing;
use crate::app::widgets::on_or_off;
use crate::pack::{MapChoice, Setting, SettingId, SettingType, SettingValue, to_six_places};
use crate::play::{LoadOptions, bots};
use crate::source::{Diagnostic, Node, in_words};

/// In place of a map or preset that has not been chosen.
const USUAL: &str = "Standard";

/// A line of a game's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionRow {
    Continue,
    NewGame,
    Levels,
    EarlierGames,
    Map,
    Preset,
    Setting(SettingId),
    Player,
    WatchBest,
    SaveBest,
    Edit,
    Details,
}

impl OptionRow {
    /// Whether it has a value to change.
    pub fn is_a_choice(self) -> bool {
        matches!(self, OptionRow::Map | OptionRow::Preset | OptionRow::Setting(_) | OptionRow::Player)
    }

    pub fn opens_a_page(self) -> bool {
        matches!(self, OptionRow::Levels | OptionRow::EarlierGames | OptionRow::Edit | OptionRow::Details)
    }
}

#[derive(Default)]
pub struct RowText {
    pub name: String,
    pub value: String,
    pub about: String,
}

impl GameListing {
    pub fn rows(&self) -> Vec<OptionRow> {
        let Some(setup) = self.setup() else { return Vec::new() };
        let mut rows = Vec::new();
        if self.has_save() {
            rows.push(OptionRow::Continue);
        }
        rows.push(OptionRow::NewGame);
        if !self.earlier_games().is_empty() {
            rows.push(OptionRow::EarlierGames);
        }
        if !self.map_names().is_empty() {
            rows.push(OptionRow::Map);
        }
        // Under the map, which would otherwise slip from under the mouse as this comes and goes.
        if setup.levels() > 1 {
            rows.push(OptionRow::Levels);
        }
        if !setup.rules.presets.is_empty() {
            rows.push(OptionRow::Preset);
        }
        rows.extend(setup.rules.settings.indices().map(OptionRow::Setting));
        rows.push(OptionRow::Player);
        // The level picker has the replays of levels that are games of their own.
        let is_one_game = setup.levels() == 1 || setup.joins_levels();
        if is_one_game && self.loaded.as_ref().is_some_and(|loaded| loaded.preview(false).record.has_replay()) {
            rows.extend([OptionRow::WatchBest, OptionRow::SaveBest]);
        }
        if self.loaded.as_ref().is_some_and(|loaded| loaded.can_edit) {
            rows.push(OptionRow::Edit);
        }
        if !self.is_exported {
            rows.push(OptionRow::Details);
        }
        rows
    }

    pub fn describe(&self, row: OptionRow) -> RowText {
        let Some(setup) = self.setup() else { return RowText::default() };
        let choices = &self.load_options.choices;
        let text = |name: &str, value: &str, about: &str| RowText {
            name: name.into(),
            value: value.into(),
            about: about.into(),
        };
        match row {
            OptionRow::Continue => text("Continue", "", "Go on with the game that you left"),
            OptionRow::NewGame => text("New game", "", "Start afresh, with the options on this page"),
            OptionRow::EarlierGames => text(
                "Earlier games",
                &self.earlier_games().len().to_string(),
                "Go on with a game that another replaced",
            ),
            OptionRow::Levels => text(
                "Choose a level",
                &format!("{} levels", setup.levels()),
                "See every level, what is solved, and your best",
            ),
            OptionRow::Map => match self.map_name() {
                Some(name) if self.is_own_map(&name) => {
                    let file = Path::new(&name).file_name().unwrap_or_default();
                    text("Map", &file.to_string_lossy(), "A map that you saved in the editor")
                }
                name => text("Map", &in_words(name.as_deref().unwrap_or(USUAL)), "The board to play on"),
            },
            OptionRow::Preset => {
                match setup.rules.presets.iter().find(|preset| Some(&preset.name) == choices.preset.as_ref()) {
                    Some(preset) => text("Preset", &in_words(&preset.name), &preset.about),
                    None => text("Preset", USUAL, "Ready-made settings"),
                }
            }
            OptionRow::Setting(at) => {
                let setting = &setup.rules.settings[at];
                let value = self.written_value(at);
                match setting.allowed {
                    SettingType::Switch => text(&setting.label, on_or_off(value == "true"), &setting.about),
                    SettingType::Numbers(_) => {
                        let numbers = value.trim_matches(['[', ']']).replace(',', "");
                        text(&setting.label, &numbers, &format!("{}\n{numbers}", setting.about))
                    }
                    _ => text(&setting.label, &value, &setting.about),
                }
            }
            OptionRow::Player => {
                let player =
                    self.load_options.bot.as_ref().map_or("You".to_owned(), |bot| format!("{} bot", in_words(bot)));
                text("Played by", &player, "Play yourself, or watch a bot")
            }
            OptionRow::WatchBest => text("Watch your best", "", "The replay of your best result with these options"),
            OptionRow::SaveBest => text("Save its replay", "", "Make a file of your best game, to hand to someone"),
            OptionRow::Edit => text("Level editor", "", "Change this map, or draw your own"),
            OptionRow::Details => text("Details", "", "Where its rules come from, and its names on the command line"),
        }
    }

    /// As it would follow `--set NAME=`. It may be one that was refused.
    fn written_value(&self, at: SettingId) -> String {
        let Some(setup) = self.setup() else { return String::new() };
        let chosen = self.load_options.choices.set.iter().find(|(key, _)| *key == setup.rules.settings[at].name);
        chosen.map_or_else(|| setup.settings[at].value.to_string(), |(_, node)| node.span.file.text.clone())
    }

    /// Whether a row's values can be gone through one by one.
    pub fn has_steps(&self, row: OptionRow) -> bool {
        let OptionRow::Setting(at) = row else { return row.is_a_choice() };
        match self.setup().map(|setup| &setup.rules.settings[at].allowed) {
            Some(SettingType::Text(choices)) => !choices.is_empty(),
            Some(SettingType::Numbers(_)) | None => false,
            Some(_) => true,
        }
    }

    /// Whether it has few values, which go round.
    pub fn goes_round(&self, row: OptionRow) -> bool {
        let is_a_number = |at: SettingId| {
            let allowed = self.setup().map(|setup| &setup.rules.settings[at].allowed);
            matches!(allowed, Some(SettingType::Number(_) | SettingType::Fraction(_)))
        };
        self.has_steps(row) && !matches!(row, OptionRow::Setting(at) if is_a_number(at))
    }

    /// The ruleset's, and then the paths of the player's own.
    fn map_names(&self) -> Vec<String> {
        let Some(loaded) = &self.loaded else { return Vec::new() };
        let own = loaded.own_maps.iter().map(|path| path.to_string_lossy().into_owned());
        loaded.setup.rules.starting_maps().into_iter().chain(own).collect()
    }

    fn is_own_map(&self, name: &str) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.own_maps.iter().any(|path| path == Path::new(name)))
    }

    fn map_name(&self) -> Option<String> {
        match &self.load_options.choices.map {
            Some(MapChoice::Named(name)) => Some(name.clone()),
            Some(MapChoice::Path(path)) if self.is_own_map(path) => Some(path.clone()),
            _ => None,
        }
    }

    pub fn choose_own_map(&mut self, path: &Path) {
        self.load_options = self.load_options.on_map(MapChoice::Path(path.to_string_lossy().into_owned()));
    }

    /// Moves a row to its next or previous value.
    pub fn adjust(&mut self, row: OptionRow, direction: i64) {
        let Some(setup) = self.loaded.as_ref().map(|loaded| loaded.setup.clone()) else { return };
        let rules = &setup.rules;
        let shown = if let OptionRow::Setting(at) = row { self.written_value(at) } else { String::new() };
        let next_map = cycle(self.map_names().into_iter(), self.map_name(), direction)
            .map(|name| if self.is_own_map(&name) { MapChoice::Path(name) } else { MapChoice::Named(name) });
        let map_file = self.usual.choices.map.clone().filter(|map| matches!(map, MapChoice::Path(_)));
        let LoadOptions { choices, bot, .. } = &mut self.load_options;
        match row {
            OptionRow::Continue
            | OptionRow::NewGame
            | OptionRow::Levels
            | OptionRow::EarlierGames
            | OptionRow::WatchBest
            | OptionRow::SaveBest
            | OptionRow::Edit
            | OptionRow::Details => return,
            OptionRow::Map => {
                choices.map = next_map.or(map_file);
                choices.set.retain(|(key, _)| key != Setting::LEVEL);
            }
            OptionRow::Preset => {
                choices.preset =
                    cycle(rules.presets.iter().map(|preset| preset.name.clone()), choices.preset.take(), direction);
                choices.set.clear();
            }
            OptionRow::Player => {
                *bot = cycle(bots(&setup.files, rules).into_iter().map(|(name, _)| name), bot.take(), direction)
            }
            OptionRow::Setting(at) => {
                let setting = &rules.settings[at];
                let value = match (&setting.allowed, &setup.settings[at].value) {
                    (SettingType::Number(range), &SettingValue::Number(loaded)) => {
                        let most = if setting.name == Setting::LEVEL && rules.map.levels.is_some() {
                            setup.levels() as i64
                        } else {
                            *range.end()
                        };
                        shown
                            .parse()
                            .unwrap_or(loaded)
                            .saturating_add(direction * setting.step as i64)
                            .min(most)
                            .max(*range.start())
                            .to_string()
                    }
                    (SettingType::Fraction(range), &SettingValue::Fraction(loaded)) => {
                        let moved = shown.parse().unwrap_or(loaded) + direction as f64 * setting.step;
                        to_six_places(moved.min(*range.end()).max(*range.start())).to_string()
                    }
                    (SettingType::Switch, _) => (shown != "true").to_string(),
                    (SettingType::Text(texts), _) if !texts.is_empty() => {
                        let at = texts.iter().position(|text| *text == shown).unwrap_or(0) as i64 + direction;
                        texts[at.rem_euclid(texts.len() as i64) as usize].clone()
                    }
                    _ => return,
                };
                choices.choose(&setting.name, &value);
            }
        }
        self.is_stale = true;
    }

    /// Sets a setting to typed text, unless it is refused. Nothing typed puts it back to its default.
    pub fn type_in(&mut self, at: SettingId, text: &str) -> Result<(), Diagnostic> {
        let Some(rules) = self.setup().map(|setup| setup.rules.clone()) else { return Ok(()) };
        let setting = &rules.settings[at];
        let choices = &mut self.load_options.choices;
        let numbers: Vec<&str> = text.split([' ', ',', '[', ']']).filter(|number| !number.is_empty()).collect();
        let json = if let SettingType::Numbers(_) = setting.allowed {
            format!("[{}]", numbers.join(", "))
        } else {
            text.to_owned()
        };
        if text.is_empty() {
            choices.set.retain(|(key, _)| *key != setting.name);
        } else {
            setting.value(&Node::from_argument(&setting.name, &json))?;
            choices.choose(&setting.name, &json);
        }
        self.is_stale = true;
        Ok(())
    }
}

/// The name after or before `current`, with `None` standing first.
fn cycle(names: impl Iterator<Item = String>, current: Option<String>, direction: i64) -> Option<String> {
    let mut all: Vec<Option<String>> = std::iter::once(None).chain(names.map(Some)).collect();
    let at = all.iter().position(|name| *name == current).unwrap_or(0) as i64 + direction;
    all.swap_remove(at.rem_euclid(all.len() as i64) as usize)
}
