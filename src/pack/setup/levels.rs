//! A setup's levels, and the map of whichever board a game has come to.

use std::sync::Arc;

use super::map_set::read_level;
use super::setup::Setup;
use crate::pack::maps::Map;
use crate::source::Diagnostic;
use crate::world::{BoardOrigin, State};

impl Setup {
    /// Whether its levels are played as one game. If not, each is a game of its own.
    pub fn joins_levels(&self) -> bool {
        self.rules.carry.joins_collection || self.map_set.is_list()
    }

    /// From 1.
    pub fn level_of(&self, state: &State) -> usize {
        state.level_progress.as_ref().map_or_else(|| self.level(), |level_progress| level_progress.level as usize)
    }

    pub fn level_map(&self, level: usize) -> Result<Arc<Map>, Diagnostic> {
        let first = self.map.as_ref().ok_or_else(|| Diagnostic::error("this game has no map, and so no levels"))?;
        let no_such_level = || Diagnostic::error(format!("there is no level {level}: this game has {}", self.levels()));
        if level == self.level() {
            Ok(first.clone())
        } else if !(1..=self.levels()).contains(&level) {
            Err(no_such_level())
        } else if !self.joins_levels() {
            Err(Diagnostic::error("each level is a game of its own, unless the ruleset has `carry`"))
        } else if self.map_set.is_list() {
            self.listed_maps().nth(level - 1).cloned().ok_or_else(no_such_level)
        } else {
            read_level(&first.file, level, &self.rules).map(Arc::new)
        }
    }

    /// Those of a list of files in their order, or else only the first board's.
    pub fn listed_maps(&self) -> impl Iterator<Item = &Arc<Map>> {
        self.map_set.earlier.iter().chain(&self.map).chain(&self.map_set.later)
    }

    pub fn named_map(&self, name: &str) -> Result<Arc<Map>, Diagnostic> {
        self.map_set.named(name, &self.files, &self.rules)
    }

    /// The one that the state's board came from.
    pub fn map_of(&self, state: &State) -> Result<Option<Arc<Map>>, Diagnostic> {
        match state.level_progress.as_ref().map(|level_progress| &level_progress.origin) {
            None => Ok(self.map.clone()),
            Some(BoardOrigin::Level) => self.level_map(self.level_of(state)).map(Some),
            Some(BoardOrigin::Named(name)) => self.named_map(name).map(Some),
            Some(BoardOrigin::Blank) => Ok(None),
        }
    }
}
