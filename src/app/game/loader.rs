//! Loads a game's files again when they change, and its later levels.

use std::sync::Arc;

use index_vec::IndexVec;

use crate::app::input::Bindings;
use crate::app::screen::{AppContext, GameWatcher};
use crate::game::{CompiledGame, Game, Output};
use crate::pack::{EventId, Music, Setup, Sound, load_sounds};
use crate::play::{LoadOptions, Play, UpdatedLevels};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::RenderAssets;

/// What the screen needs of a setup besides its rules.
pub struct Assets {
    pub render_assets: RenderAssets,
    pub sounds: IndexVec<EventId, Option<Sound>>,
    pub music: Music,
    pub bindings: Bindings,
}

impl Assets {
    pub fn load(setup: &Setup, context: &AppContext, report: &mut Report) -> Result<Assets, Reported> {
        let render_assets = RenderAssets::load(setup, report);
        let sounds = load_sounds(&setup.files, &setup.rules, report);
        let music = Music::load(&setup.files, &setup.rules, report);
        Ok(Assets {
            render_assets: render_assets?,
            sounds: sounds?,
            music: music?,
            bindings: Bindings::new(Some(&setup.rules), &context.preferences),
        })
    }
}

pub struct Loader {
    /// What the game on screen was loaded from.
    load_options: LoadOptions,
    /// What the next game is loaded from, while the one on screen is a save with an older version of the levels.
    pub updated: Option<LoadOptions>,
    fixed_seed: Option<u64>,
    pub watching: GameWatcher,
    /// Levels that would not load, which the next attempt passes over.
    levels_to_skip: usize,
    /// The latest that the player stepped to in vain.
    pub refused_level: Option<usize>,
}

impl Loader {
    pub fn new(load_options: LoadOptions, fixed_seed: Option<u64>, setup: &Setup, context: &AppContext) -> Loader {
        let mut loader = Loader {
            load_options,
            updated: None,
            fixed_seed,
            watching: GameWatcher::default(),
            levels_to_skip: 0,
            refused_level: None,
        };
        loader.watch_files(setup, context);
        loader
    }

    pub fn load_options(&self) -> &LoadOptions {
        &self.load_options
    }

    /// Notes that a saved game, which was loaded from `load_options`, has come on screen.
    pub fn follow_save(
        &mut self,
        load_options: LoadOptions,
        update: Option<UpdatedLevels>,
        setup: &Setup,
        context: &AppContext,
    ) {
        self.load_options = load_options;
        self.updated = update.map(|update| update.load_options);
        self.watch_files(setup, context);
    }

    /// The recipe and setup that have the latest version of the levels. `setup` is that of the game on screen.
    pub fn latest_levels(&self, setup: &Arc<Setup>) -> (LoadOptions, Arc<Setup>) {
        if let Some(load_options) = &self.updated
            && let Ok(latest) = load_options.setup(&setup.files, &setup.rules, &mut Report::default())
        {
            return (load_options.clone(), Arc::new(latest));
        }
        (self.load_options.clone(), setup.clone())
    }

    /// The number that the level on screen has in the latest version of the levels.
    pub fn latest_number_of(&self, game: &Game) -> usize {
        self.updated.as_ref().and_then(|load_options| number_in(load_options, game)).unwrap_or(game.level())
    }

    /// Before a reload, follows a level that is a game of its own to wherever it has moved in its file.
    pub fn follow_moved_level(&mut self, game: &Game) {
        if !game.setup().joins_levels()
            && let Some(number) = number_in(&self.load_options, game).filter(|&number| number != game.level())
        {
            self.load_options = self.load_options.at_level(number, game.setup());
        }
    }

    /// Starts the game on screen again, on the latest version of its levels.
    pub fn restart(&mut self, compiled: &CompiledGame, context: &AppContext) -> Output<Play> {
        if let Some(load_options) = self.updated.clone()
            && let Ok(started) = self.switch_to(load_options, &compiled.setup, context, &mut Report::default())
        {
            return started;
        }
        self.start(compiled, context)
    }

    pub fn watch_files(&mut self, setup: &Setup, context: &AppContext) {
        self.watching = GameWatcher::of(&self.load_options, &setup.files, setup.user_paths.clone(), context);
    }

    fn start(&mut self, compiled: &CompiledGame, context: &AppContext) -> Output<Play> {
        let started = context.start_game(compiled, self.fixed_seed);
        if started.result.is_ok() {
            self.levels_to_skip = 0;
            self.refused_level = None;
        }
        started
    }

    pub fn has_level_after(&self, setup: &Setup) -> bool {
        !setup.joins_levels() && setup.level() + self.levels_to_skip < setup.levels()
    }

    /// A level that does not load or start is passed over by the next call.
    pub fn start_level_after(&mut self, setup: &Arc<Setup>, context: &AppContext) -> Result<Output<Play>, Report> {
        let mut report = Report::default();
        self.start_level(setup.level() + self.levels_to_skip + 1, setup, context, &mut report).map_err(|_| {
            self.levels_to_skip += 1;
            report
        })
    }

    /// If it starts, it is the one that is reloaded from now on.
    pub fn start_level(
        &mut self,
        level: usize,
        setup: &Arc<Setup>,
        context: &AppContext,
        report: &mut Report,
    ) -> Result<Output<Play>, Reported> {
        let (load_options, latest) = self.latest_levels(setup);
        self.switch_to(load_options.at_level(level, &latest), setup, context, report)
    }

    /// Starts a game from `load_options` under the rules of `setup`.
    fn switch_to(
        &mut self,
        load_options: LoadOptions,
        setup: &Setup,
        context: &AppContext,
        report: &mut Report,
    ) -> Result<Output<Play>, Reported> {
        let compiled = load_options.load_with(&setup.files, &setup.rules, report)?;
        let started = self.start(&compiled, context);
        report.add_if_err(started.result.as_ref().map_err(Diagnostic::clone))?;
        self.load_options = load_options;
        if self.updated.take().is_some() {
            self.watch_files(&compiled.setup, context);
        }
        Ok(started)
    }
}

/// The number of the nearest of `load_options`'s levels that has the same rows as the level on screen.
fn number_in(load_options: &LoadOptions, game: &Game) -> Option<usize> {
    let map = game.setup().level_map(game.level()).ok()?;
    let levels = load_options.level_list(game.setup())?.levels;
    let numbers = (1..).zip(&levels).filter(|(_, level)| level.rows == map.lines).map(|(number, _)| number);
    numbers.min_by_key(|number: &usize| number.abs_diff(game.level()))
}
