//! One game in the menu, with the options that the player has picked for it.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::game::Game;
use crate::host::{Desk, Session, Terms, fresh_seed};
use crate::pack::{
    Diagnostic, Image, Images, MapChoice, Node, Report, Reported, Setting, SettingType, SettingValue, Setup,
};
use crate::play::{BestResult, Play, Recipe, bots};
use crate::script::Runtime;
use crate::view::{Rasteriser, Scene};

pub struct Entry {
    pub name: String,
    pub recipe: Recipe,
    /// The latest choices that loaded. It stays while later ones are refused, so that they can be changed back.
    pub loaded: Option<Loaded>,
    pub faults: Report,
    pub is_stale: bool,
}

pub struct Loaded {
    runtime: Rc<Runtime>,
    preview: Arc<Image>,
    saved_preview: Option<Arc<Image>>,
    pub best: Option<BestResult>,
    pub has_save: bool,
}

impl Loaded {
    /// The game that the row would start.
    pub fn preview(&self, row: Row) -> &Arc<Image> {
        self.saved_preview.as_ref().filter(|_| row == Row::Continue).unwrap_or(&self.preview)
    }
}

/// A line of a game's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Continue,
    NewGame,
    Map,
    Preset,
    Setting(usize),
    Player,
}

#[derive(Default)]
pub struct RowText {
    pub name: String,
    pub value: String,
    pub about: String,
}

impl Entry {
    pub fn new(name: &str, mods: Vec<PathBuf>) -> Entry {
        let recipe = Recipe { mods, ..Recipe::new(name) };
        Entry { name: name.to_owned(), recipe, loaded: None, faults: Report::default(), is_stale: true }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.loaded.as_ref().map(|loaded| &*loaded.runtime.setup)
    }

    pub fn title(&self) -> &str {
        self.setup().map_or(&self.name, |setup| &setup.rules.title)
    }

    pub fn is_broken(&self) -> bool {
        self.faults.check().is_err()
    }

    pub fn load(&mut self, desk: &mut Desk) {
        (self.faults, self.is_stale) = (Report::default(), false);
        let report = &mut self.faults;
        let loaded = self.recipe.load(report).and_then(|runtime| {
            let images = Images::load(&runtime.setup.files, &runtime.setup.rules, report)?;
            let picture = |game: Game| {
                Arc::new(Rasteriser::default().paint(&Scene::still(game.runtime(), game.world(), &images).draw().0))
            };
            let preview = picture(report.take(Game::start(&runtime, 0))?);
            let saved_preview = desk.data.saved_game(&runtime.setup).map(picture);
            runtime.take_printed();
            let best = desk.warn_if(desk.data.best(&runtime.setup)).flatten();
            Ok(Loaded {
                preview,
                saved_preview,
                best,
                has_save: desk.data.save_path(&runtime.setup.rules).is_file(),
                runtime,
            })
        });
        self.loaded = loaded.ok().or(self.loaded.take());
    }

    /// Loads afresh, since the files may have changed while the menu stood open. `None` leaves the cause on show.
    pub fn start(&mut self, resume: bool, desk: &mut Desk) -> Option<Session> {
        let mut report = Report::default();
        let mut start = || -> Result<Session, Reported> {
            if resume {
                let plain = Recipe { mods: self.recipe.mods.clone(), ..Recipe::new(&self.recipe.ruleset) };
                let (recipe, play) =
                    desk.warn_if(desk.data.resume(&plain, &plain.load(&mut report)?.setup)).ok_or(Reported)?;
                return Session::new(recipe, play, Terms { is_saved: true, ..Terms::default() }, desk, &mut report);
            }
            let runtime = self.recipe.load(&mut report)?;
            report.extend(runtime.lint().into_warnings());
            let play = report.take(Play::start(&runtime, fresh_seed()))?;
            Session::new(self.recipe.clone(), play, Terms::default(), desk, &mut report)
        };
        let session = start().ok();
        crate::terminal::report(&report);
        if session.is_none() {
            self.load(desk);
            self.faults.extend(report);
        }
        session
    }

    pub fn rows(&self) -> Vec<Row> {
        let Some(loaded) = &self.loaded else { return Vec::new() };
        let rules = &loaded.runtime.setup.rules;
        let offered = [
            (Row::Continue, loaded.has_save),
            (Row::NewGame, true),
            (Row::Map, !rules.maps.is_empty()),
            (Row::Preset, !rules.presets.is_empty()),
        ];
        let offered = offered.into_iter().filter_map(|(row, is_offered)| is_offered.then_some(row));
        offered.chain((0..rules.settings.len()).map(Row::Setting)).chain([Row::Player]).collect()
    }

    pub fn describe(&self, row: Row) -> RowText {
        let Some(setup) = self.setup() else { return RowText::default() };
        let choices = &self.recipe.choices;
        let text = |name: &str, value: &str, about: &str| RowText {
            name: name.into(),
            value: value.into(),
            about: about.into(),
        };
        match row {
            Row::Continue => text("Continue", "", "Go on with the game that you left"),
            Row::NewGame => text("New game", "", "Start afresh, with the options on this page"),
            Row::Map => text("map", self.map_name().as_deref().unwrap_or("default"), "The board to play on"),
            Row::Preset => {
                match setup.rules.presets.iter().find(|preset| Some(&preset.name) == choices.preset.as_ref()) {
                    Some(preset) => text("preset", &preset.name, &preset.about),
                    None => text("preset", "default", "Ready-made settings"),
                }
            }
            Row::Setting(at) => {
                let setting = &setup.rules.settings[at];
                let chosen = choices.set.iter().find(|(key, _)| *key == setting.name);
                let value =
                    chosen.map_or_else(|| setup.settings[at].0.to_string(), |(_, node)| node.span.source.text.clone());
                text(&setting.name, &value, &setting.about)
            }
            Row::Player => {
                let player = self.recipe.bot.as_ref().map_or("you".to_owned(), |bot| format!("{bot} bot"));
                text("played by", &player, "Play yourself, or watch a bot")
            }
        }
    }

    fn map_name(&self) -> Option<String> {
        if let Some(MapChoice::Named(name)) = &self.recipe.choices.map { Some(name.clone()) } else { None }
    }

    /// Moves a row to its next or previous value.
    pub fn adjust(&mut self, row: Row, direction: i64) {
        let Some(setup) = self.loaded.as_ref().map(|loaded| loaded.runtime.setup.clone()) else { return };
        let (rules, shown, map) = (&setup.rules, self.describe(row).value, self.map_name());
        let Recipe { choices, bot, .. } = &mut self.recipe;
        match row {
            Row::Continue | Row::NewGame => return,
            Row::Map => {
                choices.map =
                    cycle(rules.maps.iter().map(|(name, _)| name.clone()), map, direction).map(MapChoice::Named);
                choices.set.retain(|(key, _)| key != Setting::LEVEL);
            }
            Row::Preset => {
                choices.preset =
                    cycle(rules.presets.iter().map(|preset| preset.name.clone()), choices.preset.take(), direction);
                choices.set.clear();
            }
            Row::Player => {
                *bot = cycle(bots(&setup.files, rules).into_iter().map(|(name, _)| name), bot.take(), direction)
            }
            Row::Setting(at) => {
                let setting = &rules.settings[at];
                let value = match (&setting.allowed, &setup.settings[at].0) {
                    (SettingType::Number(range), &SettingValue::Number(loaded)) => {
                        let most = if setting.name == Setting::LEVEL && rules.map.levels.is_some() {
                            setup.levels() as i64
                        } else {
                            *range.end()
                        };
                        shown
                            .parse()
                            .unwrap_or(loaded)
                            .saturating_add(direction * setting.step)
                            .min(most)
                            .max(*range.start())
                            .to_string()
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
    pub fn type_in(&mut self, at: usize, text: &str) -> Result<(), Diagnostic> {
        let Some(rules) = self.setup().map(|setup| setup.rules.clone()) else { return Ok(()) };
        let (setting, choices) = (&rules.settings[at], &mut self.recipe.choices);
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
