//! Rules, settings and a map: everything that a game depends on except its seed and inputs.

use std::path::PathBuf;
use std::sync::Arc;

use index_vec::IndexVec;

use super::choices::{Choices, MapChoice, Picker};
use super::files::Files;
use super::layer::Layer;
use super::map_lookup::{MapLookup, suggest_ruleset};
use super::maps::Map;
use super::rules::Rules;
use super::settings::{Number, Setting, SettingId, SettingValue};
use crate::source::{Diagnostic, Report, Reported, Span, TextFile, UserFiles};
use crate::world::{Shape, Speed};

#[derive(Debug)]
pub struct Setup {
    pub files: Files,
    pub rules: Arc<Rules>,
    pub settings: IndexVec<SettingId, ChosenSetting>,
    /// The user's own config file.
    pub config: Option<Arc<TextFile>>,
    pub map: Option<Map>,
    pub shape: Shape,
    /// By kind.
    pub speeds: Vec<Speed>,
    /// The files outside the pack that it was read from.
    pub user_paths: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct ChosenSetting {
    pub value: SettingValue,
    /// Where it was set.
    pub span: Span,
}

impl Setup {
    pub fn new(
        files: &Files,
        user_files: &dyn UserFiles,
        rules: &Arc<Rules>,
        choices: &Choices,
        report: &mut Report,
    ) -> Result<Setup, Reported> {
        let mut picker = Picker::new(rules, report);
        picker.apply_choices(choices, user_files)?;
        let Picker { nodes, map, config, .. } = picker;
        let mut setup =
            Setup { config, user_paths: choices.config.iter().cloned().collect(), ..Setup::placeholder(files, rules) };
        for (id, node) in nodes.into_iter_enumerated() {
            let setting = &rules.settings[id];
            // A faulty value falls back on the default, so that the map is checked as well.
            let value = report
                .add_if_err(setting.value(&node))
                .or_else(|_| report.add_if_err(setting.value(&setting.default)))?;
            setup.settings[id] = ChosenSetting { value, span: node.span };
        }
        let mut lookup = MapLookup { files, user_files, rules, user_paths: &mut setup.user_paths };
        if let Some(file) = report.add_if_err(lookup.read(&map))? {
            let read = setup.read_map(&file, map, report);
            setup.map = Some(read.inspect_err(|_| suggest_ruleset(files, rules, choices, &file, report))?);
        }
        setup.shape = report.add_if_err(setup.board_shape())?;
        setup.speeds = report.add_if_err(setup.speeds_of_kinds())?;
        report.check().map(|()| setup)
    }

    fn read_map(&self, file: &Arc<TextFile>, choice: MapChoice, report: &mut Report) -> Result<Map, Reported> {
        let mut read = |level| Map::read(file, &self.rules.map, level, self.rules.board.wraps, report);
        let MapChoice::Level { title, levels, .. } = choice else { return read(self.level()) };
        let mut map = read(1)?;
        map.title = title;
        map.levels = levels.max(1);
        Ok(map)
    }

    /// With the place where it was set, if a setting gave it.
    fn resolve(&self, number: Number) -> (f64, Option<&Span>) {
        match number {
            Number::Fixed(number) => (number, None),
            Number::Setting(id) => match self.settings[id].value {
                SettingValue::Number(number) => (number as f64, Some(&self.settings[id].span)),
                _ => (0.0, None),
            },
        }
    }

    fn board_shape(&self) -> Result<Shape, Diagnostic> {
        if let Some(map) = &self.map {
            return Ok(map.shape);
        }
        let Some((width, height)) = self.rules.board.size else {
            return Err(Diagnostic::error(format!("`{}` needs a map: give one with --map", self.rules.name))
                .note("a ruleset sets its own with `map.file`, or does without by `board.width` and `board.height`"));
        };
        let (width, span) = self.resolve(width);
        let (height, _) = self.resolve(height);
        Shape::new(width as i64, height as i64, self.rules.board.wraps)
            .map_err(|cause| Diagnostic::error(cause).at(span))
    }

    fn speeds_of_kinds(&self) -> Result<Vec<Speed>, Diagnostic> {
        let mut speeds = vec![Speed(0)];
        for (pixels, span) in self.rules.kinds.iter().map(|(_, kind)| self.resolve(kind.speed)) {
            speeds.push(Speed::from_pixels(pixels).map_err(|cause| Diagnostic::error(cause).at(span))?);
        }
        Ok(speeds)
    }

    /// Enough to compile the scripts against when the real one has faults. Not fit to play.
    pub fn placeholder(files: &Files, rules: &Arc<Rules>) -> Setup {
        Setup {
            files: files.clone(),
            rules: rules.clone(),
            settings: rules
                .settings
                .iter()
                .map(|setting| ChosenSetting { value: SettingValue::Number(0), span: setting.default.span.clone() })
                .collect(),
            config: None,
            map: None,
            shape: Shape::default(),
            speeds: Vec::new(),
            user_paths: Vec::new(),
        }
    }

    /// From 1, and 1 in a game without levels.
    pub fn level(&self) -> usize {
        match self.rules.setting(Setting::LEVEL).map(|id| &self.settings[id].value) {
            Ok(&SettingValue::Number(level)) if self.rules.map.levels.is_some() => level.max(0) as usize,
            _ => 1,
        }
    }

    pub fn levels(&self) -> usize {
        self.map.as_ref().map_or(1, |map| map.levels)
    }

    pub fn named_settings(&self) -> impl Iterator<Item = (&str, &SettingValue)> {
        self.rules.settings.iter().zip(&self.settings).map(|(setting, chosen)| (setting.name.as_str(), &chosen.value))
    }

    pub fn map_lines(&self) -> Option<&[String]> {
        self.map.as_ref().map(|map| &*map.lines)
    }

    /// Every text file that it was made from.
    pub fn text_files(&self) -> impl Iterator<Item = &Arc<TextFile>> {
        let layers = &self.rules.layers;
        let manifests = self.files.mods().filter_map(|manifest| manifest.file.as_ref());
        let configs = layers.iter().filter_map(|layer| Some(&layer.config.as_ref()?.span.file)).chain(&self.config);
        manifests
            .chain(layers.iter().flat_map(Layer::rule_files))
            .chain(configs)
            .chain(self.map.iter().map(|map| &map.file))
    }

    /// Whether both give the same games.
    pub fn plays_like(&self, other: &Setup) -> bool {
        self.rules.hash == other.rules.hash
            && self.named_settings().eq(other.named_settings())
            && self.map_lines() == other.map_lines()
    }
}
