//! Rules, settings and a map: everything that a game depends on except its seed and inputs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{
    Data, Diagnostic, Files, Map, Named, Node, Number, Report, Reported, Rules, Setting, SettingValue, Source, Span,
    nearest, resource_path, text, unknown,
};
use crate::world::{Shape, Speed};

/// What the player chose, over the ruleset's defaults. Later fields win.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub preset: Option<String>,
    pub config: Option<PathBuf>,
    pub map: Option<MapChoice>,
    pub set: Vec<(String, Node)>,
}

impl Choices {
    pub fn choose(&mut self, key: &str, json: &str) {
        self.set.retain(|(known, _)| known != key);
        self.set.push((key.to_owned(), Node::from_argument(&format!("--set {key}"), json)));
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
    Text(Arc<Source>),
    /// One level cut out of its file, which stands for whatever level is set.
    Level {
        source: Arc<Source>,
        title: String,
        levels: usize,
    },
    /// No map, whatever the default is.
    None,
}

#[derive(Debug)]
pub struct Setup {
    pub files: Files,
    pub rules: Arc<Rules>,
    /// In the order of `rules.settings`, each with where it was set.
    pub settings: Vec<(SettingValue, Span)>,
    pub map: Option<Map>,
    pub shape: Shape,
    /// By kind.
    pub speeds: Vec<Speed>,
    /// The files outside the pack that it was read from.
    pub user_files: Vec<PathBuf>,
}

impl Setup {
    pub fn new(files: &Files, rules: &Arc<Rules>, choices: &Choices, report: &mut Report) -> Result<Setup, Reported> {
        let mut picker = Picker::new(rules, report);
        picker.apply_choices(choices)?;
        let Picker { nodes, map: map_choice, .. } = picker;
        let value = |(setting, node): (&Setting, Node)| {
            // A faulty value falls back on the default, so that the map is checked as well.
            let value = report.take(setting.value(&node)).or_else(|_| report.take(setting.value(&setting.default)));
            value.map(|value| (value, node.span))
        };
        let settings = rules.settings.iter().zip(nodes).map(value).collect::<Result<Vec<_>, _>>()?;
        let mut user_files: Vec<PathBuf> = choices.config.iter().cloned().collect();
        let mut map = None;
        if let Some(source) = report.take(read_map(files, rules, &map_choice, &mut user_files))? {
            let level = if matches!(map_choice, MapChoice::Level { .. }) { 1 } else { level_of(rules, &settings) };
            let read = Map::read(&source, &rules.map, level, rules.board.wraps, report);
            map = Some(read.inspect_err(|_| suggest_ruleset(files, rules, choices, &source, report))?);
        }

        if let (Some(map), MapChoice::Level { title, levels, .. }) = (&mut map, map_choice) {
            (map.title, map.levels) = (title, levels.max(1));
        }

        let number = |number: Number| match number {
            Number::Fixed(number) => (number, None),
            Number::Setting(at) => {
                (if let SettingValue::Number(n) = settings[at].0 { n as f64 } else { 0.0 }, Some(&settings[at].1))
            }
        };
        let shape = match (&map, rules.board.size.map(|(width, height)| (number(width), number(height)))) {
            (Some(map), _) => Ok(map.shape),
            (None, Some(((width, span), (height, _)))) => Shape::new(width as i64, height as i64, rules.board.wraps)
                .map_err(|cause| Diagnostic::error(cause).at(span)),
            (None, None) => Err(Diagnostic::error(format!("`{}` needs a map: give one with --map", rules.name))
                .note("a ruleset sets its own with `map.file`, or does without by `board.width` and `board.height`")),
        };
        let shape = report.take(shape)?;
        let mut speeds = vec![Speed(0)];
        for (pixels, span) in rules.kinds.iter().map(|(_, kind)| number(kind.speed)) {
            speeds.push(report.take(Speed::from_pixels(pixels).map_err(|cause| Diagnostic::error(cause).at(span)))?);
        }
        report.check()?;
        Ok(Setup { files: files.clone(), rules: rules.clone(), settings, map, shape, speeds, user_files })
    }

    /// Enough to compile the scripts against when the real one has faults. Not fit to play.
    pub fn placeholder(files: &Files, rules: &Arc<Rules>) -> Setup {
        Setup {
            files: files.clone(),
            rules: rules.clone(),
            settings: rules
                .settings
                .iter()
                .map(|setting| (SettingValue::Number(0), setting.default.span.clone()))
                .collect(),
            map: None,
            shape: Shape::default(),
            speeds: Vec::new(),
            user_files: Vec::new(),
        }
    }

    /// From 1, and 1 in a game without levels.
    pub fn level(&self) -> usize {
        level_of(&self.rules, &self.settings)
    }

    pub fn levels(&self) -> usize {
        self.map.as_ref().map_or(1, |map| map.levels)
    }

    pub fn named_settings(&self) -> impl Iterator<Item = (&str, &SettingValue)> {
        self.rules.settings.iter().zip(&self.settings).map(|(setting, (value, _))| (setting.name.as_str(), value))
    }

    pub fn map_lines(&self) -> Option<&[String]> {
        self.map.as_ref().map(|map| &*map.lines)
    }

    /// Whether both give the same games.
    pub fn plays_like(&self, other: &Setup) -> bool {
        self.rules.hash == other.rules.hash
            && self.named_settings().eq(other.named_settings())
            && self.map_lines() == other.map_lines()
    }
}

fn level_of(rules: &Rules, settings: &[(SettingValue, Span)]) -> usize {
    match rules.setting(Setting::LEVEL).map(|at| &settings[at].0) {
        Ok(&SettingValue::Number(level)) if rules.map.levels.is_some() => level.max(0) as usize,
        _ => 1,
    }
}

/// Finds the winning value of each setting.
struct Picker<'a> {
    rules: &'a Rules,
    nodes: Vec<Node>,
    map: MapChoice,
    report: &'a mut Report,
}

impl<'a> Picker<'a> {
    /// Starts from the ruleset's defaults and its layers' `config.json` files.
    fn new(rules: &'a Rules, report: &'a mut Report) -> Picker<'a> {
        let nodes = rules.settings.iter().map(|setting| setting.default.clone()).collect();
        let map = rules.map.file.clone().map_or(MapChoice::None, |node| MapChoice::Resource(String::new(), node));
        let mut picker = Picker { rules, nodes, map, report };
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

    fn apply_choices(&mut self, choices: &Choices) -> Result<(), Reported> {
        if let Some(name) = &choices.preset {
            let presets = &self.rules.presets;
            let missing =
                || Diagnostic::error(unknown("preset", name, presets.iter().map(|preset| preset.name.as_str())));
            let preset = self.report.take(presets.iter().find(|preset| preset.name == *name).ok_or_else(missing))?;
            for (key, node) in &preset.settings {
                self.set(key, node, |node| MapChoice::Resource(String::new(), node));
            }
        }
        if let Some(path) = &choices.config {
            let config =
                self.report.take(text::read_text(path, "config file").and_then(|text| Node::from_json(&text)))?;
            for (key, node) in config_entries(&config, self.report) {
                self.set(key, node, |node| MapChoice::BesideConfig(path.clone(), node));
            }
        }
        if let Some(map) = &choices.map {
            self.map = map.clone();
        }
        for (key, node) in &choices.set {
            self.set(key, node, |node| {
                MapChoice::Path(node.string().unwrap_or_else(|_| node.span.source.text.clone()))
            });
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
    report.take(config.entries().map_err(|_| config.expected("a JSON object of settings"))).unwrap_or_default()
}

fn read_map(
    files: &Files,
    rules: &Rules,
    choice: &MapChoice,
    user_files: &mut Vec<PathBuf>,
) -> Result<Option<Arc<Source>>, Diagnostic> {
    // Backslashes are separators, unless a file really has one in its name.
    let spellings = |written: &str| [PathBuf::from(written), PathBuf::from(written.replace('\\', "/"))];
    let named = |name: &str| rules.maps.iter().find(|(known, _)| known == name).map(|(_, path)| path);
    let from_pack = |path: &Named| files.read_text(&path.name).map_err(|error| error.at(Some(&path.span)));
    let mut from_user = |written: &str, folder: &Path| {
        let places = [folder, Path::new("")].map(|folder| spellings(written).map(|path| folder.join(path)));
        match (places.into_iter().flatten().find(|path| path.exists()), named(written)) {
            (found, Some(bundled)) if found.as_ref().is_none_or(|path| path.is_dir()) => from_pack(bundled),
            (found, _) => {
                user_files.extend(found.clone());
                text::read_text(&found.unwrap_or_else(|| written.into()), "map file")
            }
        }
    };
    let path_in = |node: &Node| node.string().map_err(|_| node.expected("the path of a map for the setting `map`"));
    let source = match choice {
        MapChoice::None => return Ok(None),
        MapChoice::Text(source) | MapChoice::Level { source, .. } => Ok(source.clone()),
        MapChoice::Named(name) => {
            from_pack(named(name).ok_or_else(|| Diagnostic::error(format!("the ruleset has no map `{name}`")))?)
        }
        MapChoice::Path(written) => from_user(written, Path::new("")),
        MapChoice::BesideConfig(config, node) => from_user(&path_in(node)?, config.parent().unwrap_or(Path::new("")))
            .map_err(|error| {
                error.at(Some(&node.span)).note("a map is looked for beside the config, then in the working directory")
            }),
        MapChoice::Resource(beside, node) => resource_path(beside, &path_in(node)?)
            .and_then(|path| files.read_text(&path))
            .map_err(|error| error.at(Some(&node.span))),
    };
    source.map(Some)
}

/// When a map is in another installed ruleset's characters, gives the command that plays it.
fn suggest_ruleset(files: &Files, rules: &Rules, choices: &Choices, source: &Arc<Source>, report: &mut Report) {
    if Map::is_written_in(source, &rules.map) {
        return;
    }
    let others = files.rulesets().into_iter().take(64);
    let others = others.filter_map(|name| Rules::load(files, &name, None, &mut Report::default()).ok());
    let fitting = others.filter(|other| Map::is_written_in(source, &other.map));
    let Some(other) = fitting.min_by_key(|other| other.lineage().all(|name| name != rules.name)) else { return };
    let quoted = |path: &str| match path.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c)) {
        true => path.to_owned(),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    };
    let option = |flag: &str, path: &Path| format!(" --{flag} {}", quoted(&path.display().to_string()));
    let mut command = format!("gridling play {}", other.name);
    command.extend(files.mods().map(|manifest| option("mod", &manifest.folder)));
    command.extend(choices.config.iter().map(|path| option("config", path)));
    if choices.config.is_none() || choices.map.is_some() {
        command += &option("map", Path::new(&source.name));
    }
    if let Some(error) = report.diagnostics.iter_mut().rfind(|diagnostic| diagnostic.is_error) {
        error.notes.push(format!("`{}` knows all of them: {command}", other.name));
    }
}
