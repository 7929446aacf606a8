//! All the levels that a game can start at, as text, so that two versions of a game can be compared.

use std::sync::Arc;

use super::choices::{Choices, MapChoice, MapOrigin};
use super::map_set::RecordedMapSet;
use crate::pack::gameplay::Setting;
use crate::pack::maps::LevelRows;
use crate::pack::ruleset::Rules;
use crate::source::TextFile;

#[derive(Clone, Debug)]
pub struct LevelList {
    /// Empty in a game without a map.
    pub levels: Vec<LevelRows>,
    /// Whether each level is a file of its own.
    pub is_list_of_files: bool,
    /// Whether the levels come with Gridling, and so do not identify anyone's own game.
    pub is_bundled: bool,
    pub origin: Option<MapOrigin>,
}

impl LevelList {
    /// Whether the game's author has made the levels.
    pub fn has_own_levels(&self) -> bool {
        !self.is_bundled && !self.levels.is_empty()
    }

    /// Changes `choices` to start at `level`, counted from 1. They must select the map that this list was read from.
    pub fn choose_level(&self, level: usize, rules: &Rules, choices: &mut Choices) {
        choices.level_in_list = if self.is_list_of_files { Some(level) } else { None };
        if rules.map.levels.is_some() {
            choices.choose(Setting::LEVEL, &if self.is_list_of_files { 1 } else { level }.to_string());
        }
    }

    /// Copies these levels into `choices`, so that they no longer depend on any file, and starts at `level`.
    pub fn embed(&self, level: usize, rules: &Rules, choices: &mut Choices) {
        let text_file = |text| TextFile::new(RecordedMapSet::FILE_NAME, text);
        let index = level - 1;
        choices.map_origin.clone_from(&self.origin);
        self.choose_level(level, rules, choices);
        if !self.is_list_of_files && rules.map.levels.is_some() {
            choices.map = Some(MapChoice::Text(text_file(LevelRows::to_collection_text(&self.levels))));
            choices.map_set = Arc::new(choices.map_set.with_list(&[], &[]));
            return;
        }
        let LevelRows { title, rows, data } = &self.levels[index];
        choices.map = Some(MapChoice::Level {
            source: text_file(rows.join("\n")),
            title: title.clone(),
            data: data.clone(),
            levels: 1,
        });
        choices.map_set = Arc::new(choices.map_set.with_list(&self.levels[..index], &self.levels[level..]));
    }
}
