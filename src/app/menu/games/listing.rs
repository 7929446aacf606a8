//! One game in the menu: the options that the player has chosen for it, its saves, and the ways to start it.

use std::path::PathBuf;
use std::sync::Arc;

use super::option_rows::{OptionRow, OptionRows};
use super::preview::Preview;
use crate::app::game::{GameScreen, PlayOptions};
use crate::app::screen::AppContext;
use crate::edit::saved_map_copies;
use crate::game::{FrameBudget, Game};
use crate::pack::{Image, Images, Rules, SettingId, Setup};
use crate::play::{
    BestResult, Bundle, EarlierGame, GameOptions, LevelCatalogue, LevelRecords, LoadOptions, Results, ResumedGame,
    Saves, Timestamp,
};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::{RenderAssets, TextShaper, icon};

pub struct GameListing {
    pub name: String,
    pub load_options: LoadOptions,
    /// The options before the player's changes. An exported game may have been exported with its own.
    pub defaults: LoadOptions,
    /// The result of the last successful load. It stays if newer options fail, so that the player can change them back.
    pub loaded: Option<LoadedGame>,
    /// The errors and warnings from the last attempt to load or start the game.
    pub report: Report,
    /// Whether the game needs to be loaded, for the first time or after a change.
    pub is_stale: bool,
}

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
    pub can_edit: bool,
    pub is_exported: bool,
    pub new_game_preview: Preview,
    saved_preview: Option<Preview>,
    saves: Saves,
    /// The latest save, if it has something to continue.
    saved_game: Option<SavedGameSummary>,
    /// The record of each level, if the game has several.
    levels: Option<LevelRecords>,
    /// Older saves, newest first.
    pub earlier_games: Vec<EarlierGame>,
}

/// What the menu says about a game's latest save.
#[derive(Clone, Default)]
pub struct SavedGameSummary {
    /// When the save was written. A save in format 1 or 2 has `None`, which sorts before every time.
    pub written_at: Option<Timestamp>,
    /// How far the game has come, such as "Level 3, 12 moves". It is empty if the save does not open.
    pub description: String,
}

impl LoadedGame {
    fn new(load_options: &LoadOptions, context: &mut AppContext, report: &mut Report) -> Result<LoadedGame, Reported> {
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
        Ok(loaded)
    }

    fn read_latest_save(&mut self, context: &mut AppContext) {
        match self.peek(None) {
            Ok(saved) if saved.is_unplayed => {}
            Ok(saved) => {
                let game = saved.game.play.game();
                let description = BestResult::describe_progress(game);
                self.saved_game = Some(SavedGameSummary { written_at: saved.written_at, description });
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

impl GameListing {
    pub fn new(name: &str, mods: Vec<PathBuf>, context: &AppContext) -> GameListing {
        let defaults = LoadOptions { mods, ..LoadOptions::new(context.platform.clone(), name) };
        GameListing::with_defaults(name, defaults, context)
    }

    pub fn from_bundle(bundle: &Bundle, context: &AppContext) -> GameListing {
        GameListing::with_defaults(&bundle.label.name, bundle.load_options.clone(), context)
    }

    fn with_defaults(name: &str, defaults: LoadOptions, context: &AppContext) -> GameListing {
        let mut load_options = defaults.clone();
        if let Some(options) = context.preferences.options.get(name) {
            options.apply_to(&mut load_options);
        }
        let name = name.to_owned();
        GameListing { name, load_options, defaults, loaded: None, report: Report::default(), is_stale: true }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.loaded.as_ref().map(|loaded| &*loaded.setup)
    }

    /// The game's rules and fonts, for `TextPage`.
    pub fn rules_and_fonts(&self) -> Option<(&Rules, &TextShaper)> {
        self.loaded.as_ref().map(|loaded| (&*loaded.setup.rules, &loaded.shaper))
    }

    pub fn shaper(&self) -> Option<TextShaper> {
        self.loaded.as_ref().map(|loaded| loaded.shaper.clone())
    }

    pub fn title(&self) -> &str {
        self.setup().map_or(&self.name, |setup| &setup.rules.title)
    }

    pub fn is_broken(&self) -> bool {
        self.report.ok_if_no_errors().is_err()
    }

    pub fn has_save(&self) -> bool {
        self.loaded.as_ref().is_some_and(LoadedGame::has_save)
    }

    /// The latest save, if there is one to continue.
    pub fn saved_game(&self) -> Option<SavedGameSummary> {
        self.loaded.as_ref()?.saved_game.clone()
    }

    /// A few words on what the player has achieved, such as "3 of 11 levels solved" or "Best: 1,240 points". This is
    /// `None` for a game that has no result and no save.
    pub fn progress(&self) -> Option<String> {
        let loaded = self.loaded.as_ref()?;
        let record = &loaded.new_game_preview.record;
        let best = record.best.as_ref().map(|best| format!("Best: {}", best.summary()));
        let levels = loaded.levels.as_ref().filter(|levels| levels.solved() > 0);
        let solved = levels.map(|levels| format!("{} of {} levels solved", levels.solved(), levels.catalogue.count()));
        let achieved = if loaded.setup.joins_levels() { best.or(solved) } else { solved.or(best) };
        achieved.or_else(|| loaded.has_save().then(|| "In progress".to_owned()))
    }

    /// The rows of the game's options page, or `None` if the game has never loaded.
    pub fn option_rows(&self) -> Option<OptionRows<'_>> {
        Some(OptionRows::new(self.loaded.as_ref()?, &self.load_options, &self.defaults))
    }

    /// Moves a row to its next (1) or previous (-1) value.
    pub fn step_option(&mut self, row: OptionRow, direction: i64) {
        if let Some(options) = self.option_rows().and_then(|rows| rows.stepped(row, direction)) {
            self.load_options = options;
            self.is_stale = true;
        }
    }

    pub fn type_setting(&mut self, setting: SettingId, text: &str) -> Result<(), Diagnostic> {
        if let Some(rows) = self.option_rows() {
            self.load_options = rows.with_typed_value(setting, text)?;
            self.is_stale = true;
        }
        Ok(())
    }

    pub fn load(&mut self, context: &mut AppContext) {
        self.report = Report::default();
        self.is_stale = false;
        match LoadedGame::new(&self.load_options, context, &mut self.report) {
            Ok(loaded) => self.loaded = Some(loaded),
            Err(_) if self.loaded.is_none() => self.load_with_default_options(context),
            Err(_) => {}
        }
    }

    /// Falls back to the default options, if the game loads with them. Saved options may refer to a mod that is gone,
    /// and the options page cannot open until the game loads.
    fn load_with_default_options(&mut self, context: &mut AppContext) {
        if GameOptions::of(&self.load_options) == GameOptions::of(&self.defaults) {
            return;
        }
        let cause = self.report.errors().next().map(|error| error.message.clone()).unwrap_or_default();
        let defaults = self.default_options();
        if let Ok(loaded) = LoadedGame::new(&defaults, context, &mut Report::default()) {
            self.load_options = defaults;
            self.loaded = Some(loaded);
            self.report = Report::default();
            context.warn(Diagnostic::warning(format!("{} is back at its default options", self.title())).note(cause));
            self.store_options(context);
        }
    }

    fn default_options(&self) -> LoadOptions {
        LoadOptions { ruleset: self.load_options.ruleset.clone(), ..self.defaults.clone() }
    }

    /// Stores the options in the player's preferences, unless they fail to load.
    pub fn store_options(&self, context: &mut AppContext) {
        let options = GameOptions::of(&self.load_options);
        let stored = context.preferences.options.get(&self.name).cloned();
        if options != stored.unwrap_or_else(|| GameOptions::of(&self.defaults)) && !self.is_broken() {
            context.change_preferences(|preferences, store| preferences.set_options(&self.name, options, store));
        }
    }

    /// Starts a new game from the current files. If that fails, returns `None` and keeps the errors for the menu.
    pub fn start(&mut self, context: &mut AppContext) -> Option<GameScreen> {
        self.open(context, GameScreen::start)
    }

    /// Starts a new game at `level`, counted from 1.
    pub fn start_at(&mut self, level: usize, context: &mut AppContext) -> Option<GameScreen> {
        self.start(context).filter(|screen| screen.go_to_level(level, context))
    }

    /// Continues an earlier game, or the latest save for `None`. A save has its own options, so the menu's are ignored.
    pub fn resume(&mut self, which: Option<EarlierGame>, context: &mut AppContext) -> Option<GameScreen> {
        let defaults = self.default_options();
        self.open(context, |_, context, report| {
            let setup = defaults.load(report)?.setup;
            let resumed = Saves::of(&context.store, &setup.rules).resume(which, &defaults, &setup);
            let resumed = context.warn_if_err(resumed).ok_or(Reported)?;
            GameScreen::resume(resumed, PlayOptions::host_defaults(context), context, report)
        })
    }

    fn open(
        &mut self,
        context: &mut AppContext,
        open: impl FnOnce(&LoadOptions, &mut AppContext, &mut Report) -> Result<GameScreen, Reported>,
    ) -> Option<GameScreen> {
        let mut report = Report::default();
        let screen = open(&self.load_options, context, &mut report).ok();
        context.log_report(&report);
        if screen.is_none() {
            self.load(context);
            self.report.extend(report);
        }
        screen
    }
}

/// Opens an exported game without the menu: continues its save if there is one, or else starts a new game.
pub fn open_exported_game(context: &mut AppContext) -> Option<GameScreen> {
    let mut listing = GameListing::from_bundle(context.exported.as_ref()?, context);
    listing.load(context);
    // A game that was restarted and then left is opened too, so that the restart can still be undone.
    let has_save = listing.loaded.as_ref().is_some_and(|loaded| loaded.saves.has_latest());
    let saved = if has_save { listing.resume(None, context) } else { None };
    let Some(game) = saved else { return listing.start(context) };
    // A save in format 1 or 2 does not record where its map came from. If that map differs from the export's, this may
    // be an update or a different choice of map, so the save keeps its own.
    let setup = game.play().game().setup().clone();
    if setup.map_origin.is_none() && setup.map.is_some() {
        context.inform("Your saved game keeps its old maps. For the new ones, start a new game.");
    }
    Some(game)
}
