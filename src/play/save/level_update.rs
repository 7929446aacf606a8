//! Opens a saved game on the latest version of its levels. Only the levels that the player has begun stay as they were.

use std::sync::Arc;
use std::time::Duration;

use super::level_matching::{LevelHashes, LevelMatch, find_matching_level, has_level_changed};
use super::saved_game::SavedGame;
use crate::game::CompiledGame;
use crate::pack::{Choices, LevelList, LevelRows, MapChoice, MapOrigin, Setup};
use crate::play::load::LoadOptions;
use crate::play::play::Play;
use crate::script::Deadline;
use crate::source::Report;

/// How long a game may take to be played again, to arrive on the new version of the level that it had just reached.
const MAX_REPLAY_TIME: Duration = Duration::from_secs(2);

/// A saved game that is ready to be played on.
pub struct OpenedGame {
    /// The options that `play` was loaded from.
    pub load_options: LoadOptions,
    pub play: Play,
    /// The latest levels. This is `None` if the save is already up to date, or if its map file cannot be found.
    pub update: Option<UpdatedLevels>,
}

/// The latest version of the levels, for the games that follow one which is still played on an older version.
#[derive(Clone)]
pub struct UpdatedLevels {
    pub load_options: LoadOptions,
    /// Whether the level on screen is one that has changed.
    pub changes_present_level: bool,
}

/// Opens a save. `setup` has the present rules, and `load_options` the map that a new game would get. Fails with the
/// cause if the save no longer fits the rules.
pub fn open_saved_game(saved: &SavedGame, load_options: &LoadOptions, setup: &Setup) -> Result<OpenedGame, String> {
    if saved.has_other_id(&setup.rules) {
        return Err("it belongs to another game with this name, whose `id` is different".to_owned());
    }
    let opener = SaveOpener { saved, load_options, setup };
    let saved_options = load_options.with_choices(saved.choices());
    let play = saved.resume(&opener.compile(&saved_options)?)?;
    let as_saved = OpenedGame { load_options: saved_options, play, update: None };
    Ok(opener.update(&as_saved).unwrap_or(as_saved))
}

/// Finds and loads the levels for a save. Its fields are the arguments of `open_saved_game`.
pub(super) struct SaveOpener<'a> {
    pub saved: &'a SavedGame,
    pub load_options: &'a LoadOptions,
    pub setup: &'a Setup,
}

impl SaveOpener<'_> {
    /// The levels that the save holds, and the latest version of them if that can be found.
    pub fn saved_and_latest_levels(&self) -> Option<(LevelList, LevelList)> {
        let old = self.read_levels(self.saved.choices())?;
        self.find_latest(&old).map(|new| (old, new))
    }

    fn read_levels(&self, choices: Choices) -> Option<LevelList> {
        self.load_options.with_choices(choices).level_list(self.setup)
    }

    fn compile(&self, load_options: &LoadOptions) -> Result<CompiledGame, String> {
        let Setup { files, rules, .. } = self.setup;
        Report::first_error_of(|report| load_options.load_with(files, rules, report)).map_err(|error| error.message)
    }

    /// Reads the present version of the map that `old` came from.
    fn find_latest(&self, old: &LevelList) -> Option<LevelList> {
        let has_map_file = matches!(self.load_options.choices.map, Some(MapChoice::Path(_)));
        match &old.origin {
            // An export has one map file at most, even if its author has renamed it.
            Some(MapOrigin::File(_)) if self.setup.rules.is_exported && has_map_file => {
                return self.read_levels(self.load_options.choices.clone());
            }
            // The file is gone, or is a pipe, and reading that might never end.
            Some(MapOrigin::File(path)) if self.load_options.platform.user_files.open(path.as_ref()).is_err() => {}
            Some(origin) => return self.read_levels(origin.choices()),
            None => {}
        }
        self.guess_latest(old)
    }

    /// Guesses the latest levels of a save that does not say where its map came from. A wrong guess would take levels
    /// away from the player, so a map has to be the very same, or else the game's own levels with much in common.
    fn guess_latest(&self, old: &LevelList) -> Option<LevelList> {
        let named = self.setup.rules.starting_maps().into_iter().map(|name| MapOrigin::Named(name).choices());
        let choices = std::iter::once(self.load_options.choices.clone()).chain(named);
        let mut candidates: Vec<_> = choices.filter_map(|choices| self.read_levels(choices)).collect();
        candidates.retain(|new| new.is_list_of_files == old.is_list_of_files);
        let old_hashes = LevelHashes::of(&old.levels);
        if let Some(same) = candidates.iter().find(|new| LevelHashes::of(&new.levels) == old_hashes) {
            return Some(same.clone());
        }
        // Outside an export, the save may be of a player's own file that adds levels to the game's.
        let may_be_update = |new: &LevelList| self.setup.rules.is_exported || new.levels.len() >= old.levels.len();
        candidates.retain(|new| {
            new.has_own_levels() && may_be_update(new) && LevelHashes::of(&new.levels).may_be_update_of(&old_hashes)
        });
        candidates.into_iter().rev().max_by_key(|new| LevelHashes::of(&new.levels).count_shared(&old_hashes))
    }

    /// Moves a saved game over to the latest levels, or returns `None` to leave it as it was saved.
    fn update(&self, as_saved: &OpenedGame) -> Option<OpenedGame> {
        let old = as_saved.load_options.level_list(self.setup)?;
        let new = self.find_latest(&old).filter(|new| !new.levels.is_empty() && new.origin.is_some())?;
        let old_setup = as_saved.play.game().setup();
        let start = old_setup.start_level().checked_sub(1).filter(|&start| start < old.levels.len())?;
        let start_match = find_matching_level(&old.levels, start, &new.levels);
        let (LevelMatch::Same(new_start) | LevelMatch::Changed(new_start) | LevelMatch::Removed(new_start)) =
            start_match;
        let latest = self.latest_load_options(&new, new_start.min(new.levels.len() - 1));
        let compiled = self.compile(&latest).ok()?;
        let Setup { files, rules, .. } = self.setup;
        let is_unchanged = old.levels == new.levels && old.origin == new.origin;
        if is_unchanged && old_setup.map_set.agrees_with(&compiled.setup.map_set, files, rules) {
            return None;
        }
        let begun = as_saved.play.furthest_level_begun().min(old.levels.len());
        if begun == 0 {
            let compiled = compiled.starting_from(as_saved.play.game().compiled().lasting_start());
            let play = Play::start(&compiled, as_saved.play.seed).result.ok()?;
            return Some(OpenedGame { load_options: latest, play: play.with_assists_of(&as_saved.play), update: None });
        }
        let (load_options, play) = if old_setup.joins_levels() {
            self.resume_joined_levels(&as_saved.play, &old, &new, begun)?
        } else {
            let mut mixed = new.clone();
            match start_match {
                LevelMatch::Same(index) => mixed.levels[index].data = old.levels[start].data.clone(),
                LevelMatch::Changed(index) => mixed.levels[index] = old.levels[start].clone(),
                LevelMatch::Removed(index) => mixed.levels.insert(index, old.levels[start].clone()),
            }
            let (load_options, compiled) = self.load_mixed(&mixed, new_start, &new)?;
            let play = self.saved.resume(&compiled).ok()?;
            if let LevelMatch::Removed(_) = start_match {
                // The level has no new version, so it keeps its place among the others until the game is next opened.
                return Some(OpenedGame { load_options, play, update: None });
            }
            (load_options, play)
        };
        let present = as_saved.play.game().level();
        let present_level = old.levels.get(present.checked_sub(1)?)?.content();
        let changes_present_level = present <= begun && has_level_changed(present_level, &new.levels);
        let update = UpdatedLevels { load_options: latest, changes_present_level };
        Some(OpenedGame { load_options, play, update: Some(update) })
    }

    /// Resumes levels that are played as one game, of which the first `begun` stay as they were.
    fn resume_joined_levels(
        &self,
        as_saved: &Play,
        old: &LevelList,
        new: &LevelList,
        begun: usize,
    ) -> Option<(LoadOptions, Play)> {
        let load_keeping = |kept: usize| {
            let first_new = match find_matching_level(&old.levels, kept - 1, &new.levels) {
                LevelMatch::Same(index) | LevelMatch::Changed(index) => index + 1,
                LevelMatch::Removed(index) => index,
            };
            let levels = [&old.levels[..kept], &new.levels[first_new..]].concat();
            self.load_mixed(&LevelList { levels, ..new.clone() }, as_saved.game().setup().start_level() - 1, new)
        };
        let present = as_saved.game().level();
        let present_level = old.levels.get(present.checked_sub(1)?)?.content();
        // The game has only just come to this level, but the saved state already has the level's old board.
        if present > begun
            && let Some((load_options, compiled)) = load_keeping(begun)
            && compiled.setup.level_map(present).is_ok_and(|map| map.content() != present_level)
            && let deadline = Deadline::after(MAX_REPLAY_TIME, &*self.load_options.platform.metrics)
            && let Some(play) = self.saved.resume_by_playing(&compiled, &deadline)
            && play.game().level() == present
        {
            return Some((load_options, play));
        }
        let (load_options, compiled) = load_keeping(begun.max(present))?;
        Some((load_options, self.saved.resume(&compiled).ok()?))
    }

    /// The options for a game on the latest files, with the save's settings, that starts at the level with this index.
    fn latest_load_options(&self, new: &LevelList, start: usize) -> LoadOptions {
        let by_origin = new.origin.as_ref().map(MapOrigin::choices).unwrap_or_default();
        let mut choices = Choices { set: self.saved.choices().set, ..by_origin };
        new.choose_level(start + 1, &self.setup.rules, &mut choices);
        self.load_options.with_choices(choices)
    }

    /// Loads `mixed`, which has old and new levels, from the latest files if those have the same rows and data.
    fn load_mixed(&self, mixed: &LevelList, start: usize, new: &LevelList) -> Option<(LoadOptions, CompiledGame)> {
        let start_rows = &mixed.levels.get(start)?.rows;
        let mut choices = self.saved.choices();
        if mixed.levels.iter().map(LevelRows::content).eq(new.levels.iter().map(LevelRows::content)) {
            let named_maps = Arc::new(choices.map_set.with_list(&[], &[]));
            choices = Choices { map_set: named_maps, ..self.latest_load_options(new, start).choices };
        } else {
            mixed.embed(start + 1, &self.setup.rules, &mut choices);
        }
        let load_options = self.load_options.with_choices(choices);
        let compiled = self.compile(&load_options).ok()?;
        if compiled.setup.map_lines()? == start_rows { Some((load_options, compiled)) } else { None }
    }
}
