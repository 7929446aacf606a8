//! What the menu knows about a game after loading it: its setup, its pictures, its saves and its results.

use std::path::PathBuf;
use std::sync::Arc;

use super::preview::Preview;
use crate::app::screen::AppContext;
use crate::edit::saved_map_copies;
use crate::game::{FrameBudget, Game};
use crate::pack::{Image, Images, MapChoice, Setup};
use crate::play::{
    BestResult, EarlierGame, GameOptions, LevelCatalogue, LevelRecords, LoadOptions, Results, ResumedGame, Saves,
    ScoreTable, Timestamp,
};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::{RenderAssets, TextShaper, icon};

/// What the menu knows about a game after loading it with one set of options.
pub struct LoadedGame {
    /// What `setup` was loaded from, without any bot.
    load_options: LoadOptions,
    pub setup: Arc<Setup>,
    pub images: Images,
    /// The shaper with the pack's fonts, for its title, help and options.
    pub shaper: TextShaper,
    pub icon: Arc<Image>,
    /// The maps that the player has saved in the editor.
    pub map_copies: Vec<PathBuf>,
    /// The name in the ruleset's `maps` of the map that a game gets if none is chosen.
    pub default_map_name: Option<String>,
    pub can_edit: bool,
    pub is_exported: bool,
    pub new_game_preview: Preview,
    saved_preview: Option<Preview>,
    pub saves: Saves,
    /// The latest save, if it has something to continue.
    pub saved_game: Option<SavedGameSummary>,
    /// The record of each level, if the game has several.
    levels: Option<LevelRecords>,
    /// The table with the newest score, if the chosen options have no result. It is of other options or another map.
    other_scores: Option<ScoreTable>,
    /// Older saves, newest first.
    pub earlier_games: Vec<EarlierGame>,
    /// For a game of a family, when it was last saved or won a score, in seconds since 1970. It is 0 if the game has
    /// been played at an unknown time, and `None` if it has never been played.
    pub last_played: Option<i64>,
}

/// What the menu says about a game's latest save.
#[derive(Clone, Default)]
pub struct SavedGameSummary {
    /// When the save was written. A save in format 1 or 2 does not record that.
    pub written_at: Option<Timestamp>,
    /// When the game was played last, in seconds since 1970: `written_at`, or else the time of the save's file.
    pub played_at: Option<i64>,
    /// How far the game has come, such as "Level 3, 12 moves". It is empty if the save does not open.
    pub description: String,
}

impl LoadedGame {
    /// `default_map` is the map file that the game was exported with, if any.
    pub fn new(
        load_options: &LoadOptions,
        default_map: Option<MapChoice>,
        context: &mut AppContext,
        report: &mut Report,
    ) -> Result<LoadedGame, Reported> {
        let compiled = load_options.load(report)?;
        let setup = compiled.setup.clone();
        let images = Images::load(&setup.files, &setup.rules, report)?;
        let saves = Saves::of(&context.store, &setup.rules);
        let can_edit = context.can_edit(&setup.rules);
        let new_game = report.add_if_err(Game::start(&compiled, 0).result)?;
        let assets = RenderAssets::new(&setup, images.clone());
        let mut loaded = LoadedGame {
            new_game_preview: Preview::new(&new_game, &images, context),
            icon: Arc::new(icon(&new_game, &assets)),
            shaper: assets.shaper,
            load_options: LoadOptions { bot: None, ..load_options.clone() },
            saved_preview: None,
            saved_game: None,
            levels: None,
            other_scores: None,
            last_played: None,
            default_map_name: name_of_default_map(load_options, default_map, &setup),
            earlier_games: saves.earlier(),
            is_exported: context.exported.is_some(),
            map_copies: if can_edit { saved_map_copies(&*context.store, &setup.rules) } else { Vec::new() },
            can_edit,
            saves,
            images,
            setup,
        };
        loaded.read_latest_save(context);
        if loaded.setup.level_count() > 1
            && let Ok(catalogue) = LevelCatalogue::open(load_options, &loaded.setup)
        {
            loaded.levels = Some(LevelRecords::new(catalogue, Results::of(&context.store, &loaded.setup.rules)));
            loaded.read_level_records(context);
        }
        if loaded.progress_with_these_options().is_none() {
            loaded.other_scores = loaded.score_tables(context).into_iter().max_by_key(ScoreTable::latest_date);
        }
        if loaded.setup.rules.family.is_some() {
            loaded.last_played = loaded.find_last_played(context);
        }
        Ok(loaded)
    }

    fn find_last_played(&self, context: &AppContext) -> Option<i64> {
        let dates = self.score_tables(context).into_iter().filter_map(|table| table.latest_date());
        let saved_at = self.saved_game.as_ref().and_then(|saved| saved.played_at);
        let is_played = self.progress().is_some() || !self.earlier_games.is_empty();
        dates.map(|date| date.unix_seconds).chain(saved_at).chain(is_played.then_some(0)).max()
    }

    fn read_latest_save(&mut self, context: &mut AppContext) {
        match self.peek(None) {
            Ok(saved) if saved.is_unplayed => {}
            Ok(saved) => {
                let game = saved.game.play.game();
                let description = BestResult::describe_progress(game);
                let played_at =
                    saved.written_at.map(|time| time.unix_seconds).or_else(|| self.saves.latest_modified_at());
                self.saved_game = Some(SavedGameSummary { written_at: saved.written_at, played_at, description });
                self.saved_preview = Some(Preview::new(game, &self.images, context));
            }
            // The player learns what is wrong with the save when they try to continue it.
            Err(_) if self.saves.has_latest() => self.saved_game = Some(SavedGameSummary::default()),
            Err(_) => {}
        }
    }

    /// Spends at most one frame's time on the levels' records. Returns false if all had been read already.
    pub fn read_level_records(&mut self, context: &mut AppContext) -> bool {
        let Some(levels) = self.levels.as_mut().filter(|levels| !levels.is_complete()) else { return false };
        let metrics = context.platform.metrics.clone();
        let deadline = FrameBudget::deadline(&*metrics);
        loop {
            context.warn_if_err(levels.read_next());
            if levels.is_complete() || deadline.has_passed() {
                return true;
            }
        }
    }

    /// See `GameListing::progress`.
    pub fn progress(&self) -> Option<String> {
        let with_other_options = || {
            let table = self.other_scores.as_ref()?;
            Some(format!("{}: {}", table.name.as_ref()?.text(), table.best()?.summary()))
        };
        let begun = || if self.has_save() { Some("In progress".to_owned()) } else { None };
        self.progress_with_these_options().or_else(with_other_options).or_else(begun)
    }

    fn progress_with_these_options(&self) -> Option<String> {
        let best = self.new_game_preview.scores.best().map(|best| format!("Best: {}", best.summary()));
        let levels = self.levels.as_ref().filter(|levels| levels.solved() > 0);
        let solved = levels.map(|levels| match (levels.solved(), levels.catalogue.count(), levels.stars().earned) {
            (solved, count, 0) => format!("{solved} of {count} levels solved"),
            (solved, count, stars) => format!("{solved} of {count} solved  ★ {stars}"),
        });
        if self.setup.joins_levels() { best.or(solved) } else { solved.or(best) }
    }

    /// The game's score tables for all options and levels, in the order of their names.
    pub fn score_tables(&self, context: &AppContext) -> Vec<ScoreTable> {
        let mut tables = Results::of(&context.store, &self.setup.rules).all();
        // A result of format 1 or 2 is in no stored table if there was no room to convert it.
        let current = &self.new_game_preview.scores;
        if current.best().is_some() && tables.iter().all(|table| table.name != current.name) {
            tables.push(current.clone());
        }
        for table in &mut tables {
            let level = self.levels.as_ref().and_then(|levels| levels.level_of(table));
            if let Some(name) = table.name.as_mut().filter(|name| name.level.is_some()) {
                name.level = level.or(name.level);
            }
        }
        tables.sort_by(|a, b| a.name.cmp(&b.name));
        tables
    }

    /// Whether the game was loaded with the same map, preset and settings as `options` choose.
    pub fn has_choices_of(&self, options: &LoadOptions) -> bool {
        GameOptions::of(&self.load_options) == GameOptions::of(&LoadOptions { bot: None, ..options.clone() })
    }

    pub fn has_save(&self) -> bool {
        self.saved_game.is_some()
    }

    /// Opens an earlier game, or the latest save for `None`, without changing the store.
    pub fn peek(&self, which: Option<EarlierGame>) -> Result<ResumedGame, Diagnostic> {
        self.saves.peek(which, &self.load_options, &self.setup)
    }

    /// The preview of the saved game if there is one, or else of a new game.
    pub fn current_preview(&self) -> &Preview {
        self.saved_preview.as_ref().unwrap_or(&self.new_game_preview)
    }

    pub fn delete(&mut self, game: EarlierGame) {
        self.saves.remove_earlier(game);
        self.earlier_games.retain(|&other| other != game);
    }
}

/// The name of the listed map that has the same levels as `default_map`, which is `None` for the ruleset's own default.
fn name_of_default_map(options: &LoadOptions, default_map: Option<MapChoice>, setup: &Setup) -> Option<String> {
    let plan_for = |map: Option<MapChoice>| {
        let mut options = options.clone();
        options.choices.map = map;
        options.plan(&setup.files, &setup.rules, &mut Report::default()).ok()
    };
    let names = setup.rules.starting_maps();
    let default = if names.is_empty() { None } else { plan_for(default_map) }?;
    let is_default =
        |name: &String| plan_for(Some(MapChoice::Named(name.clone()))).is_some_and(|plan| plan.has_maps_of(&default));
    names.into_iter().find(is_default)
}
