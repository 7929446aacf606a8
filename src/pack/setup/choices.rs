//! What the player chose, and which value of each setting therefore wins.

use std::path::PathBuf;
use std::sync::Arc;

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use super::map_set::RecordedMapSet;
use crate::pack::gameplay::{Setting, SettingId};
use crate::pack::ruleset::Rules;
use crate::source::{Data, Diagnostic, Node, Report, Reported, Span, TextFile, UserFiles, nearest, unknown};

/// What the player chose, over the ruleset's defaults. Later fields win.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub preset: Option<String>,
    pub config: Option<PathBuf>,
    pub map: Option<MapChoice>,
    pub set: Vec<(String, Node)>,
    /// The further maps that a replay or a save holds.
    pub map_set: Arc<RecordedMapSet>,
    /// Where to start, from 1, if the map is a list of files.
    pub level_in_list: Option<usize>,
    /// Where the map came from, if `map` is a copy that a save holds.
    pub map_origin: Option<MapOrigin>,
}

impl Choices {
    pub fn choose(&mut self, key: &str, json: &str) {
        self.set.retain(|(known, _)| known != key);
        self.set.push((key.to_owned(), Node::from_argument(&format!("--set {key}"), json)));
    }

    /// Whether a place is in one of the values of `set`, and so in no file that could be shown.
    pub fn is_in_set_value(&self, span: &Span) -> bool {
        self.set.iter().any(|(_, node)| Arc::ptr_eq(&node.span.file, &span.file))
    }
}

#[derive(Clone, Debug)]
pub enum MapChoice {
    /// A path from the working directory, or the name of one of the ruleset's maps.
    Path(String),
    /// One of the ruleset's maps.
    Named(String),
    /// A path that the user's config gave.
    BesideConfig(PathBuf, Node),
    /// A path that a pack gave, from this folder below `resources/`.
    Resource(String, Node),
    Text(Arc<TextFile>),
    /// The whole file that a save in format 1 holds. Converting it to a `Text` takes the ruleset's legend.
    Format1(Arc<TextFile>),
    /// One level cut out of its file, which stands for whatever level is set.
    Level {
        source: Arc<TextFile>,
        title: String,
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
    /// One of the ruleset's `maps`.
    Named(String),
    /// The full path of a file of the user's.
    File(String),
}

impl MapOrigin {
    /// `winner` is the choice of map that won among `choices`, and `user_file` is the user's file that it led to, if any.
    pub fn of(
        winner: &MapChoice,
        choices: &Choices,
        user_file: Option<&PathBuf>,
        user_files: &dyn UserFiles,
    ) -> Option<MapOrigin> {
        if let Some(path) = user_file {
            return Some(MapOrigin::File(user_files.find(path)?.real_path.to_str()?.to_owned()));
        }
        match winner {
            MapChoice::Resource(..) => Some(choices.preset.clone().map_or(MapOrigin::Default, MapOrigin::Preset)),
            MapChoice::Named(name) | MapChoice::Path(name) => Some(MapOrigin::Named(name.clone())),
            MapChoice::BesideConfig(_, node) => node.string().ok().map(MapOrigin::Named),
            MapChoice::Text(_) | MapChoice::Format1(_) | MapChoice::Level { .. } | MapChoice::None => {
                choices.map_origin.clone()
            }
        }
    }

    /// Choices that pick this map as it is now, and nothing else.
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

/// Finds the winning value of each setting.
pub struct Picker<'a> {
    rules: &'a Rules,
    pub nodes: IndexVec<SettingId, Node>,
    pub map: MapChoice,
    pub config: Option<Arc<TextFile>>,
    report: &'a mut Report,
}

impl<'a> Picker<'a> {
    /// Starts from the ruleset's defaults and its layers' `config.json` files.
    pub fn new(rules: &'a Rules, report: &'a mut Report) -> Picker<'a> {
        let nodes = rules.settings.iter().map(|setting| setting.default.clone()).collect();
        let map = rules.map.file.clone().map_or(MapChoice::None, |node| MapChoice::Resource(String::new(), node));
        let mut picker = Picker { rules, nodes, map, config: None, report };
        for layer in &rules.layers {
            for (key, node) in
                layer.config.iter().flat_map(|config| config_entries(config, picker.report)).collect::<Vec<_>>()
            {
                // A default that a higher layer's RON gave beats a lower layer's config.
                let default = rules.setting(key).map(|at| &rules.settings[at].default).ok();
                let default = if key == Setting::MAP { rules.map.file.as_ref() } else { default };
                if default.is_none_or(|default| default.layer <= node.layer) {
                    picker.set(key, node, |node| MapChoice::Resource(layer.ruleset.clone(), node));
                }
            }
        }
        picker
    }

    pub fn apply_choices(&mut self, choices: &Choices, user_files: &dyn UserFiles) -> Result<(), Reported> {
        if let Some(name) = &choices.preset {
            let presets = &self.rules.presets;
            let missing =
                || Diagnostic::error(unknown("preset", name, presets.iter().map(|preset| preset.name.as_str())));
            let preset =
                self.report.add_if_err(presets.iter().find(|preset| preset.name == *name).ok_or_else(missing))?;
            for (key, node) in &preset.settings {
                self.set(key, node, |node| MapChoice::Resource(String::new(), node));
            }
        }
        if let Some(path) = &choices.config {
            let config = self
                .report
                .add_if_err(user_files.read_text(path, "config file").and_then(|text| Node::from_json(&text)))?;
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
            _ if key == Setting::MAP && matches!(node.data, Data::None) => {}
            _ if key == Setting::MAP => self.map = map(node.clone()),
            Ok(at) => self.nodes[at] = node.clone(),
            Err(_) => {
                let known = self.rules.settings.iter().map(|setting| setting.name.as_str()).chain([Setting::MAP]);
                let near = nearest(key, known).map_or(Setting::MAP, |(near, _)| near);
                let message = format!("unknown setting `{key}` is ignored; the nearest known one is `{near}`");
                self.report.add(node.key_span(key).warning(message));
            }
        }
    }
}

fn config_entries<'a>(config: &'a Node, report: &mut Report) -> &'a [(String, Node)] {
    report.add_if_err(config.entries().map_err(|_| config.expected("a JSON object of settings"))).unwrap_or_default()
}
