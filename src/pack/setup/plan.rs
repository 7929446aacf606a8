//! Resolves the player's choices into settings and a map file, from which the `Setup` of any level can be built.

use std::sync::Arc;

use super::choices::{ChoiceResolver, Choices, MapChoice, MapOrigin};
use super::level_list::LevelList;
use super::map_lookup::MapLookup;
use super::map_set::MapSet;
use super::setup::{ChosenSetting, Setup};
use super::suggestions::suggest_ruleset;
use crate::pack::gameplay::{Setting, SettingValue};
use crate::pack::load::{BUNDLED_NAME, PackFiles, is_as_bundled};
use crate::pack::maps::{Collection, LevelRows, Map};
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report, Reported, TextFile, UserFiles};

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
            Setup { config, user_paths: choices.config.iter().cloned().collect(), ..Setup::placeholder(files, rules) };
        for (id, node) in nodes.into_iter_enumerated() {
            let setting = &rules.settings[id];
            // An invalid value falls back to the default, so that the map is still checked.
            let value = report
                .add_if_err(setting.value(&node))
                .or_else(|_| report.add_if_err(setting.value(&setting.default)))?;
            base.settings[id] = ChosenSetting { value, span: node.span };
        }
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

    /// The levels of the chosen map file, or `None` in a game without a map.
    pub fn collection(&self) -> Result<Option<Collection<'_>>, Diagnostic> {
        let Some(file) = &self.map_file else { return Ok(None) };
        let format = &self.base.rules.map;
        match self.map_choice {
            MapChoice::Level { .. } => Ok(Some(Collection::of_rows(file, format))),
            _ => Collection::read(file, format).map(Some),
        }
    }

    pub fn level_list(&self) -> Result<LevelList, Diagnostic> {
        let Setup { map_set, rules, map_origin, .. } = &self.base;
        let mut levels = match (&self.map_file, &self.map_choice) {
            (None, _) => Vec::new(),
            (Some(file), MapChoice::Level { title, .. }) => {
                vec![LevelRows { title: title.clone(), rows: file.text.split('\n').map(str::to_owned).collect() }]
            }
            (Some(file), _) => LevelRows::all_in(file, &rules.map)?,
        };
        levels.splice(..0, map_set.earlier.iter().map(|map| LevelRows::of_map(map)));
        levels.extend(map_set.later.iter().map(|map| LevelRows::of_map(map)));
        let is_bundled =
            self.map_file.as_ref().is_some_and(|file| file.name.starts_with(BUNDLED_NAME) || is_as_bundled(file));
        Ok(LevelList { levels, is_list_of_files: map_set.is_list(), is_bundled, origin: map_origin.clone() })
    }

    pub fn setup_of_level(
        &self,
        collection: &Collection,
        level: usize,
        report: &mut Report,
    ) -> Result<Setup, Reported> {
        let Setup { files, rules, settings, config, user_paths, map_origin, .. } = &self.base;
        let mut setup = Setup {
            settings: settings.clone(),
            config: config.clone(),
            user_paths: user_paths.clone(),
            map_origin: map_origin.clone(),
            map: Some(Arc::new(collection.map(level, rules.board.wraps, report)?)),
            ..Setup::placeholder(files, rules)
        };
        if let Ok(id) = rules.setting(Setting::LEVEL)
            && let SettingValue::Number(number) = &mut setup.settings[id].value
        {
            *number = level as i64;
        }
        setup.with_board(report)
    }

    /// Builds the setup for the level that `choices` start at.
    pub(super) fn into_setup(self, choices: &Choices, report: &mut Report) -> Result<Setup, Reported> {
        let map = self.chosen_map(report);
        if let (Err(_), Some(file)) = (&map, &self.map_file) {
            suggest_ruleset(&self.base.files, &self.base.rules, choices, file, report);
        }
        let mut setup = Setup { map: map?.map(Arc::new), ..self.base };
        if let (Some(start), Some(level)) = (&mut setup.map, choices.level_in_list) {
            *start = report.add_if_err(setup.map_set.move_start(start.clone(), level))?;
        }
        setup.with_board(report)
    }

    fn chosen_map(&self, report: &mut Report) -> Result<Option<Map>, Reported> {
        let Some(collection) = report.add_if_err(self.collection())? else { return Ok(None) };
        let wraps = self.base.rules.board.wraps;
        let MapChoice::Level { title, levels, .. } = &self.map_choice else {
            return collection.map(self.level(), wraps, report).map(Some);
        };
        let mut map = collection.map(1, wraps, report)?;
        map.title.clone_from(title);
        map.levels = (*levels).max(1);
        Ok(Some(map))
    }
}
