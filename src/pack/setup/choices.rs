//! What the player chose, and which value of each setting therefore wins.

use std::path::PathBuf;
use std::sync::Arc;

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use super::map_set::RecordedMapSet;
use crate::pack::gameplay::{Setting, SettingId};
use crate::pack::maps::LevelData;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Node, Report, Reported, TextFile, UserFiles, index_of_name, nearest_name};

/// What the player chose instead of the defaults. Of `preset`, `config`, `map` and `set`, the later field wins.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub preset: Option<String>,
    pub config: Option<PathBuf>,
    pub map: Option<MapChoice>,
    /// Values for single settings, as given with `--set` or in the menu.
    pub set: Vec<(String, Node)>,
    /// Values for lasting variables to start from, as given with `--lasting` or in a scenario.
    pub lasting: Vec<(String, Node)>,
    /// The maps besides the first that a replay or a save holds.
    pub map_set: Arc<RecordedMapSet>,
    /// The level to start at, counted from 1, if the map is a list of files.
    pub level_in_list: Option<usize>,
    /// Where the map came from, if `map` is a copy that a save holds.
    pub map_origin: Option<MapOrigin>,
    /// The number that `{levels}` shows, if the editor tries one level out of a file that has more.
    pub shown_level_count: Option<usize>,
}

impl Choices {
    pub fn choose(&mut self, key: &str, json: &str) {
        self.set.retain(|(known, _)| known != key);
        self.set.push((key.to_owned(), Node::from_argument(&format!("--set {key}"), json)));
    }
}

#[derive(Clone, Debug)]
pub enum MapChoice {
    /// A path relative to the working directory, or the name of one of the ruleset's maps.
    Path(String),
    Named(String),
    /// A path from the user's config file, with the path of that file.
    BesideConfig(PathBuf, Node),
    /// A path from a pack, with the folder below `resources/` that it is relative to.
    Resource(String, Node),
    Text(Arc<TextFile>),
    /// The whole map file from a save in format 1. It is migrated once the ruleset's legend is known.
    Format1(Arc<TextFile>),
    /// The rows of one level, cut out of its file. They are used whatever the `level` setting is.
    Level {
        source: Arc<TextFile>,
        title: String,
        data: LevelData,
        levels: usize,
    },
    /// No map, whatever the default is.
    None,
}

/// Where a game's map came from. A save keeps this, so that it can find the latest version of the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MapOrigin {
    /// The map that the pack picks when the player chooses nothing.
    Default,
    /// The map that the pack picks under this preset.
    Preset(String),
    Named(String),
    /// The full path of a user's file.
    File(String),
}

impl MapOrigin {
    /// The origin of `choice`, the map that won among `choices`. `user_file` is the user's file that it led to, if any.
    pub fn of(
        choice: &MapChoice,
        choices: &Choices,
        user_file: Option<&PathBuf>,
        user_files: &dyn UserFiles,
    ) -> Option<MapOrigin> {
        if let Some(path) = user_file {
            return Some(MapOrigin::File(user_files.find(path)?.real_path.to_str()?.to_owned()));
        }
        match choice {
            MapChoice::Resource(..) => Some(choices.preset.clone().map_or(MapOrigin::Default, MapOrigin::Preset)),
            MapChoice::Named(name) | MapChoice::Path(name) => Some(MapOrigin::Named(name.clone())),
            MapChoice::BesideConfig(_, node) => node.string().ok().map(MapOrigin::Named),
            MapChoice::Text(_) | MapChoice::Format1(_) | MapChoice::Level { .. } | MapChoice::None => {
                choices.map_origin.clone()
            }
        }
    }

    /// Choices that select the current version of this map, and set nothing else.
    pub fn choices(&self) -> Choices {
        let mut choices = Choices::default();
        match self {
            MapOrigin::Default => {}
            MapOrigin::Preset(name) => choices.preset = Some(name.clone()),
            MapOrigin::Named(name) => choices.map = Some(MapChoice::Named(name.clone())),
            MapOrigin::File(path) => choices.map = Some(MapChoice::Path(path.clone())),
        }
        choices
    }
}

/// Applies every source of settings in order of priority, to find the winning value of each setting and the map.
pub struct ChoiceResolver<'a> {
    rules: &'a Rules,
    pub nodes: IndexVec<SettingId, Node>,
    pub map: MapChoice,
    pub config: Option<Arc<TextFile>>,
    report: &'a mut Report,
}

impl<'a> ChoiceResolver<'a> {
    /// Starts from the ruleset's defaults and its layers' `config.json` files.
    pub fn new(rules: &'a Rules, report: &'a mut Report) -> ChoiceResolver<'a> {
        let nodes = rules.settings.iter().map(|setting| setting.default.clone()).collect();
        let map = rules.map.file.clone().map_or(MapChoice::None, |node| MapChoice::Resource(String::new(), node));
        let mut resolver = ChoiceResolver { rules, nodes, map, config: None, report };
        for layer in &rules.layers {
            let Some(config) = &layer.config else { continue };
            for (key, node) in config_entries(config, resolver.report) {
                // A default in a higher layer's RON overrides a lower layer's config.
                let default = rules.setting(key).map(|id| &rules.settings[id].default).ok();
                let default = if key == Setting::MAP { rules.map.file.as_ref() } else { default };
                if default.is_none_or(|default| default.layer <= node.layer) {
                    resolver.set(key, node, |node| MapChoice::Resource(layer.ruleset.clone(), node));
                }
            }
        }
        resolver
    }

    pub fn apply_choices(&mut self, choices: &Choices, user_files: &dyn UserFiles) -> Result<(), Reported> {
        if let Some(name) = &choices.preset {
            let index = index_of_name("preset", name, self.rules.presets.iter().map(|preset| preset.name.as_str()));
            let preset = &self.rules.presets[self.report.add_if_err(index.map_err(Diagnostic::error))?];
            for (key, node) in &preset.settings {
                self.set(key, node, |node| MapChoice::Resource(String::new(), node));
            }
        }
        if let Some(path) = &choices.config {
            let config = user_files.read_text(path, "config file").and_then(|text| Node::from_json(&text));
            let config = self.report.add_if_err(config)?;
            self.config = Some(config.span.file.clone());
            for (key, node) in config_entries(&config, self.report) {
                self.set(key, node, |node| MapChoice::BesideConfig(path.clone(), node));
            }
        }
        if let Some(map) = &choices.map {
            self.map = map.clone();
        }
        for (key, node) in &choices.set {
            self.set(key, node, |node| MapChoice::Path(node.string().unwrap_or_else(|_| node.span.file.text.clone())));
        }
        Ok(())
    }

    fn set(&mut self, key: &str, node: &Node, map: impl Fn(Node) -> MapChoice) {
        match self.rules.setting(key) {
            _ if key == Setting::MAP && node.is_none() => {}
            _ if key == Setting::MAP => self.map = map(node.clone()),
            Ok(id) => self.nodes[id] = node.clone(),
            Err(_) => {
                let known = self.rules.settings.iter().map(|setting| setting.name.as_str()).chain([Setting::MAP]);
                let closest = nearest_name(key, known).map_or(Setting::MAP, |(name, _)| name);
                let message = format!("unknown setting `{key}` is ignored; the nearest known one is `{closest}`");
                self.report.add(node.key_span(key).warning(message));
            }
        }
    }
}

fn config_entries<'a>(config: &'a Node, report: &mut Report) -> &'a [(String, Node)] {
    report.add_if_err(config.entries().map_err(|_| config.expected("a JSON object of settings"))).unwrap_or_default()
}
