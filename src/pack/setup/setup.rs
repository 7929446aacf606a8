//! `Setup`, which is everything that a game depends on except its seed and inputs, and `SetupPlan`, which builds one.

use std::path::PathBuf;
use std::sync::Arc;

use index_vec::IndexVec;

use super::choices::{ChoiceResolver, Choices, MapChoice, MapOrigin};
use super::level_list::LevelList;
use super::map_lookup::MapLookup;
use super::map_set::{MapSet, read_level};
use super::suggestions::suggest_ruleset;
use crate::pack::gameplay::{LastingValues, NumberOrSetting, PlainValue, Setting, SettingId, SettingValue};
use crate::pack::load::{BUNDLED_NAME, Layer, PackFiles, has_bundled_text};
use crate::pack::maps::{Collection, LevelRows, Map};
use crate::pack::ruleset::{Par, Rules};
use crate::source::{Diagnostic, Report, Reported, Span, TextFile, UserFiles};
use crate::world::{BoardOrigin, GridSize, Speed, State, Value};

/// The rules, the value of each setting, and the maps. It is immutable, and shared between threads.
#[derive(Debug)]
pub struct Setup {
    pub files: PackFiles,
    pub rules: Arc<Rules>,
    pub settings: IndexVec<SettingId, ChosenSetting>,
    /// The values that `Choices::lasting` gives to lasting variables.
    pub given_lasting: LastingValues,
    /// The user's own config file.
    pub config: Option<Arc<TextFile>>,
    /// The map of the first board, or `None` in a game without maps.
    pub map: Option<Arc<Map>>,
    pub map_origin: Option<MapOrigin>,
    pub map_set: MapSet,
    /// The number that `{levels}` shows in place of `level_count`, if there is one.
    pub shown_level_count: Option<usize>,
    /// The size of the first board.
    pub grid_size: GridSize,
    /// The speed of each kind, indexed by `KindId`.
    pub speeds: Vec<Speed>,
    /// The files outside the pack that were read, such as the user's config and map.
    pub user_paths: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct ChosenSetting {
    pub value: SettingValue,
    /// Where the value was set.
    pub span: Span,
}

impl Setup {
    pub fn new(
        files: &PackFiles,
        user_files: &dyn UserFiles,
        rules: &Arc<Rules>,
        choices: &Choices,
        report: &mut Report,
    ) -> Result<Setup, Reported> {
        let plan = SetupPlan::new(files, user_files, rules, choices, report)?;
        let map = plan.chosen_map(report);
        if let (Err(_), Some(file)) = (&map, &plan.map_file) {
            suggest_ruleset(files, rules, choices, file, report);
        }
        let mut setup = Setup { map: map?.map(Arc::new), ..plan.base };
        if let (Some(start), Some(level)) = (&mut setup.map, choices.level_in_list) {
            *start = report.add_if_err(setup.map_set.move_start(start.clone(), level))?;
        }
        setup.with_board(report)
    }

    /// Completes the setup with the board's size and the kinds' speeds, and checks them.
    fn with_board(mut self, report: &mut Report) -> Result<Setup, Reported> {
        self.grid_size = report.add_if_err(self.board_size())?;
        report.add_if_err(self.rules.check_cell_value_limit(self.grid_size))?;
        self.speeds = report.add_if_err(self.speeds_of_kinds())?;
        report.ok_if_no_errors().map(|()| self)
    }

    /// The value of `number`, and, if it comes from a setting, where that was set.
    fn resolve(&self, number: NumberOrSetting) -> (f64, Option<&Span>) {
        match number {
            NumberOrSetting::Fixed(number) => (number, None),
            NumberOrSetting::Setting(id) => match self.settings[id].value {
                SettingValue::Number(number) => (number as f64, Some(&self.settings[id].span)),
                SettingValue::Fraction(number) => (number, Some(&self.settings[id].span)),
                _ => (0.0, None),
            },
        }
    }

    fn board_size(&self) -> Result<GridSize, Diagnostic> {
        if let Some(map) = &self.map {
            return Ok(map.grid_size);
        }
        let Some((width, height)) = self.rules.board.size else {
            return Err(Diagnostic::error(format!("`{}` needs a map: give one with --map", self.rules.name))
                .note("or set `map.file` in the ruleset, or `board.width` and `board.height` for an empty board"));
        };
        let (width, span) = self.resolve(width);
        let (height, _) = self.resolve(height);
        GridSize::new(width as i64, height as i64, self.rules.board.wraps)
            .map_err(|cause| Diagnostic::error(cause).or_span(span))
    }

    fn speeds_of_kinds(&self) -> Result<Vec<Speed>, Diagnostic> {
        let mut speeds = vec![Speed(0)];
        for (pixels, span) in self.rules.kinds.iter().map(|(_, kind)| self.resolve(kind.speed)) {
            speeds.push(Speed::from_pixels(pixels).map_err(|cause| Diagnostic::error(cause).or_span(span))?);
        }
        Ok(speeds)
    }

    /// An unplayable setup with dummy settings, against which `check` compiles the scripts if the real one has errors.
    pub fn stub(files: &PackFiles, rules: &Arc<Rules>) -> Setup {
        let dummy =
            |setting: &Setting| ChosenSetting { value: SettingValue::Number(0), span: setting.default.span.clone() };
        Setup {
            files: files.clone(),
            rules: rules.clone(),
            settings: rules.settings.iter().map(dummy).collect(),
            given_lasting: LastingValues::new(),
            config: None,
            map: None,
            map_origin: None,
            map_set: MapSet::default(),
            shown_level_count: None,
            grid_size: GridSize::default(),
            speeds: Vec::new(),
            user_paths: Vec::new(),
        }
    }

    /// The level that a game starts at, counted from 1. It is 1 in a game without levels.
    pub fn start_level(&self) -> usize {
        self.map_set.earlier.len() + self.level_in_file()
    }

    fn level_in_file(&self) -> usize {
        match self.rules.setting(Setting::LEVEL).map(|id| &self.settings[id].value) {
            Ok(&SettingValue::Number(level)) if self.rules.map.levels.is_some() => level.max(0) as usize,
            _ => 1,
        }
    }

    /// How many people share the keyboard.
    pub fn people(&self) -> usize {
        let (people, _) = self.resolve(self.rules.presentation.window.people);
        (people as usize).clamp(1, self.rules.players)
    }

    pub fn level_count(&self) -> usize {
        self.map_set.earlier.len() + self.map.as_ref().map_or(1, |map| map.level_count) + self.map_set.later.len()
    }

    pub fn named_settings(&self) -> impl Iterator<Item = (&str, &SettingValue)> {
        self.rules.settings.iter().zip(&self.settings).map(|(setting, chosen)| (setting.name.as_str(), &chosen.value))
    }

    pub fn map_lines(&self) -> Option<&[String]> {
        self.map.as_ref().map(|map| &*map.lines)
    }

    /// The level's lines with their indentation, under which results in formats 1 and 2 are stored.
    pub fn map_lines_as_written(&self) -> Option<&[String]> {
        self.map.as_ref().map(|map| &*map.lines_as_written)
    }

    /// Every text file that the setup was made from.
    pub fn text_files(&self) -> impl Iterator<Item = &Arc<TextFile>> {
        let layers = &self.rules.layers;
        let manifests = self.files.mods().filter_map(|manifest| manifest.file.as_ref());
        let configs = layers.iter().filter_map(|layer| Some(&layer.config.as_ref()?.span.file)).chain(&self.config);
        let maps = self.listed_maps().map(|map| &map.file);
        manifests.chain(layers.iter().flat_map(Layer::rule_files)).chain(configs).chain(maps)
    }

    /// Whether both setups give the same game for the same seed and inputs.
    pub fn plays_like(&self, other: &Setup) -> bool {
        self.rules.hash == other.rules.hash && self.differs_only_in_presentation(other)
    }

    /// Whether both setups have the same settings, maps and rules, apart from art, sound and screens.
    pub fn differs_only_in_presentation(&self, other: &Setup) -> bool {
        // A level that is played as a separate game is identified by its rows, not by its number in the file.
        let ignores_level_number = self.rules.map.levels.is_some() && !self.joins_levels();
        let matters = |(name, _): &(&str, &SettingValue)| *name != Setting::LEVEL || !ignores_level_number;
        self.rules.gameplay_hash == other.rules.gameplay_hash
            && self.named_settings().filter(matters).eq(other.named_settings().filter(matters))
            && self.map.as_deref().map(Map::content) == other.map.as_deref().map(Map::content)
            && self.joined_collection_text() == other.joined_collection_text()
            && self.map_set.agrees_with(&other.map_set, &other.files, &other.rules)
    }

    /// The text of the map file, if its levels are played as one game.
    fn joined_collection_text(&self) -> Option<&str> {
        if self.rules.carry.joins_collection { Some(&self.map.as_ref()?.file.text) } else { None }
    }

    /// Whether the levels are played as one game. If not, each level is a separate game.
    pub fn joins_levels(&self) -> bool {
        self.rules.carry.joins_collection || self.map_set.is_list()
    }

    /// The level that `state` is on, counted from 1.
    pub fn level_of(&self, state: &State) -> usize {
        state.level_progress.as_ref().map_or_else(|| self.start_level(), |progress| progress.level as usize)
    }

    pub fn level_map(&self, level: usize) -> Result<Arc<Map>, Diagnostic> {
        let first = self.map.as_ref().ok_or_else(|| Diagnostic::error("this game has no map, and so no levels"))?;
        let no_such_level =
            || Diagnostic::error(format!("there is no level {level}: this game has {}", self.level_count()));
        if level == self.start_level() {
            Ok(first.clone())
        } else if !(1..=self.level_count()).contains(&level) {
            Err(no_such_level())
        } else if !self.joins_levels() {
            Err(Diagnostic::error("each level is a game of its own, unless the ruleset has `carry`"))
        } else if self.map_set.is_list() {
            self.listed_maps().nth(level - 1).cloned().ok_or_else(no_such_level)
        } else {
            read_level(&first.file, level, &self.rules).map(Arc::new)
        }
    }

    /// Every level's map in order if the chosen map is a list of files, and otherwise only the first board's map.
    pub fn listed_maps(&self) -> impl Iterator<Item = &Arc<Map>> {
        self.map_set.earlier.iter().chain(&self.map).chain(&self.map_set.later)
    }

    pub fn named_map(&self, name: &str) -> Result<Arc<Map>, Diagnostic> {
        self.map_set.named(name, &self.files, &self.rules)
    }

    /// The name under which the ruleset's `maps` offer the first board's map by itself, if they do.
    pub fn listed_name_of_map(&self) -> Option<String> {
        let lines = self.map_lines()?;
        let is_single = |name: &String| self.rules.named_map(name).is_ok_and(|paths| paths.len() == 1);
        let mut names = self.rules.starting_maps().into_iter().filter(is_single);
        names.find(|name| self.named_map(name).is_ok_and(|map| map.lines == lines))
    }

    /// The map that the board in `state` was loaded from.
    pub fn map_of(&self, state: &State) -> Result<Option<Arc<Map>>, Diagnostic> {
        match state.level_progress.as_ref().map(|progress| &progress.origin) {
            None => Ok(self.map.clone()),
            Some(BoardOrigin::Level) => self.level_map(self.level_of(state)).map(Some),
            Some(BoardOrigin::Named(name)) => self.named_map(name).map(Some),
            Some(BoardOrigin::Blank) => Ok(None),
        }
    }

    /// The value that the map of the board in `state` has for the field of `map.data` with this index.
    pub fn level_datum(&self, state: &State, field: usize) -> Value {
        let values = match state.level_and_origin() {
            Some((level, BoardOrigin::Level)) => {
                self.map_set.level_values(level as usize, || self.level_map(level as usize).ok())
            }
            _ => self.map_of(state).ok().flatten().map(|map| map.values.clone()),
        };
        values.map_or_else(|| self.rules.map.data.all()[field].default.clone(), |values| values[field].clone())
    }

    /// The par of a level, counted from 1, if it has one. Only a game that joins its levels knows those of the others.
    pub fn par_of_level(&self, level: usize) -> Option<Par> {
        let rules = self.rules.par?;
        rules.par_from(&self.map_set.level_values(level, || self.level_map(level).ok())?[rules.field])
    }

    /// How many of the levels in the game's map files have a par.
    pub fn count_levels_with_par(&self) -> usize {
        let Some(rules) = self.rules.par else { return 0 };
        let has_par = |values: &[Value]| rules.par_from(&values[rules.field]).is_some();
        match &self.map {
            Some(map) if !self.map_set.is_list() && map.level_count > 1 => {
                let levels = LevelRows::read_all(&map.file, &self.rules.map).unwrap_or_default();
                let values = levels.iter().flat_map(|level| self.rules.map.data.values(&level.data));
                values.filter(|values| has_par(values)).count()
            }
            _ => self.listed_maps().filter(|map| has_par(&map.values)).count(),
        }
    }
}

/// The resolved settings and the text of the chosen map, before a level is picked from it.
pub struct SetupPlan {
    /// A setup with everything but the map and the board.
    base: Setup,
    map_choice: MapChoice,
    map_file: Option<Arc<TextFile>>,
}

impl SetupPlan {
    pub fn new(
        files: &PackFiles,
        user_files: &dyn UserFiles,
        rules: &Arc<Rules>,
        choices: &Choices,
        report: &mut Report,
    ) -> Result<SetupPlan, Reported> {
        let mut resolver = ChoiceResolver::new(rules, report);
        resolver.apply_choices(choices, user_files)?;
        let ChoiceResolver { nodes, map, config, .. } = resolver;
        let mut base =
            Setup { config, user_paths: choices.config.iter().cloned().collect(), ..Setup::stub(files, rules) };
        for (id, node) in nodes.into_iter_enumerated() {
            let setting = &rules.settings[id];
            // An invalid value falls back to the default, so that the map is still checked.
            let value = report.add_if_err(setting.parse_value(&node));
            let value = value.or_else(|_| report.add_if_err(setting.parse_value(&setting.default)))?;
            base.settings[id] = ChosenSetting { value, span: node.span };
        }
        for (name, node) in &choices.lasting {
            let value = report.add_if_err(rules.lasting.read_start_value(name, node))?;
            base.given_lasting.insert(name.clone(), PlainValue(value));
        }
        base.shown_level_count = choices.shown_level_count;
        let paths_before_map = base.user_paths.len();
        let map_files = report.add_if_err(MapLookup { files, user_files, rules }.read(&map, &mut base.user_paths))?;
        let user_map = base.user_paths.get(paths_before_map);
        base.map_origin = MapOrigin::of(&map, choices, user_map, user_files);
        base.map_set =
            report.add_if_err(MapSet::new(map_files.get(1..).unwrap_or_default(), &choices.map_set, rules))?;
        Ok(SetupPlan { base, map_choice: map, map_file: map_files.into_iter().next() })
    }

    /// The level in the map file that the settings choose, counted from 1.
    pub fn level(&self) -> usize {
        self.base.level_in_file()
    }

    /// Whether both plans have the same levels, whichever way their maps were chosen.
    pub fn has_maps_of(&self, other: &SetupPlan) -> bool {
        let [mine, theirs] = [self, other].map(|plan| {
            let later = plan.base.map_set.later.iter().map(|map| map.content());
            (plan.map_file.as_ref().map(|file| &file.text), Vec::from_iter(later))
        });
        mine == theirs
    }

    /// The levels of the chosen map file, or `None` in a game without a map.
    pub fn collection(&self) -> Result<Option<Collection<'_>>, Diagnostic> {
        let Some(file) = &self.map_file else { return Ok(None) };
        let rules = &self.base.rules.map;
        match self.map_choice {
            MapChoice::Level { .. } => Ok(Some(Collection::from_rows(file, rules))),
            _ => Collection::read(file, rules).map(Some),
        }
    }

    pub fn level_list(&self) -> Result<LevelList, Diagnostic> {
        let Setup { map_set, rules, map_origin, .. } = &self.base;
        let mut levels = match (&self.map_file, &self.map_choice) {
            (None, _) => Vec::new(),
            (Some(file), MapChoice::Level { title, data, .. }) => {
                let rows = file.text.split('\n').map(str::to_owned).collect();
                vec![LevelRows { title: title.clone(), rows, data: data.clone() }]
            }
            (Some(file), _) => LevelRows::read_all(file, &rules.map)?,
        };
        levels.splice(..0, map_set.earlier.iter().map(|map| LevelRows::from_map(map)));
        levels.extend(map_set.later.iter().map(|map| LevelRows::from_map(map)));
        let is_bundled =
            self.map_file.as_ref().is_some_and(|file| file.name.starts_with(BUNDLED_NAME) || has_bundled_text(file));
        Ok(LevelList { levels, is_list_of_files: map_set.is_list(), is_bundled, origin: map_origin.clone() })
    }

    pub fn setup_of_level(&self, levels: &Collection, level: usize, report: &mut Report) -> Result<Setup, Reported> {
        let Setup { files, rules, settings, config, user_paths, map_origin, .. } = &self.base;
        let mut setup = Setup {
            settings: settings.clone(),
            given_lasting: self.base.given_lasting.clone(),
            config: config.clone(),
            user_paths: user_paths.clone(),
            map_origin: map_origin.clone(),
            map: Some(Arc::new(levels.map(level, rules.board.wraps, report)?)),
            ..Setup::stub(files, rules)
        };
        if let Ok(id) = rules.setting(Setting::LEVEL)
            && let SettingValue::Number(number) = &mut setup.settings[id].value
        {
            *number = level as i64;
        }
        setup.with_board(report)
    }

    fn chosen_map(&self, report: &mut Report) -> Result<Option<Map>, Reported> {
        let Some(collection) = report.add_if_err(self.collection())? else { return Ok(None) };
        let wraps = self.base.rules.board.wraps;
        let MapChoice::Level { title, data, levels, .. } = &self.map_choice else {
            return collection.map(self.level(), wraps, report).map(Some);
        };
        let described = collection.map(1, wraps, report)?.described_as(title, data, &self.base.rules.map);
        let mut map = report.add_if_err(described)?;
        map.level_count = (*levels).max(1);
        Ok(Some(map))
    }
}
