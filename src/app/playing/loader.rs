//! Loads a game's files again when they change, and its later levels.

use std::sync::Arc;

use index_vec::IndexVec;

use crate::app::bindings::Bindings;
use crate::app::context::AppContext;
use crate::app::watching::Watching;
use crate::game::{CompiledGame, Game, Output};
use crate::pack::{EventId, Music, Setup, Sound, load_sounds};
use crate::play::{Play, Recipe, UpdatedLevels};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::Scenery;

/// What the screen needs of a setup besides its rules.
pub struct Assets {
    pub scenery: Scenery,
    pub sounds: IndexVec<EventId, Option<Sound>>,
    pub music: Music,
    pub bindings: Bindings,
}

impl Assets {
    pub fn load(setup: &Setup, context: &AppContext, report: &mut Report) -> Result<Assets, Reported> {
        let scenery = Scenery::load(setup, report);
        let sounds = load_sounds(&setup.files, &setup.rules, report);
        let music = Music::load(&setup.files, &setup.rules, report);
        Ok(Assets {
            scenery: scenery?,
            sounds: sounds?,
            music: music?,
            bindings: Bindings::new(Some(&setup.rules), &context.preferences),
        })
    }
}

pub struct Loader {
    /// What the game on screen was loaded from.
    recipe: Recipe,
    /// What the next game is loaded from, while the one on screen is a save with an older version of the levels.
    pub updated: Option<Recipe>,
    fixed_seed: Option<u64>,
    pub watching: Watching,
    /// Levels that would not load, which the next attempt passes over.
    levels_to_skip: usize,
    /// The latest that the player stepped to in vain.
    pub refused_level: Option<usize>,
}

impl Loader {
    pub fn new(recipe: Recipe, fixed_seed: Option<u64>, setup: &Setup, context: &AppContext) -> Loader {
        let mut loader = Loader {
            recipe,
            updated: None,
            fixed_seed,
            watching: Watching::default(),
            levels_to_skip: 0,
            refused_level: None,
        };
        loader.watch_files(setup, context);
        loader
    }

    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Notes that a saved game, which was loaded from `recipe`, has come on screen.
    pub fn follow_save(&mut self, recipe: Recipe, update: Option<UpdatedLevels>, setup: &Setup, context: &AppContext) {
        self.recipe = recipe;
        self.updated = update.map(|update| update.recipe);
        self.watch_files(setup, context);
    }

    /// The recipe and setup that have the latest version of the levels. `setup` is that of the game on screen.
    pub fn latest_levels(&self, setup: &Arc<Setup>) -> (Recipe, Arc<Setup>) {
        if let Some(recipe) = &self.updated
            && let Ok(latest) = recipe.setup(&setup.files, &setup.rules, &mut Report::default())
        {
            return (recipe.clone(), Arc::new(latest));
        }
        (self.recipe.clone(), setup.clone())
    }

    /// The number that the level on screen has in the latest version of the levels.
    pub fn latest_number_of(&self, game: &Game) -> usize {
        self.updated.as_ref().and_then(|recipe| number_in(recipe, game)).unwrap_or(game.level())
    }

    /// Before a reload, follows a level that is a game of its own to wherever it has moved in its file.
    pub fn follow_moved_level(&mut self, game: &Game) {
        if !game.setup().joins_levels()
            && let Some(number) = number_in(&self.recipe, game).filter(|&number| number != game.level())
        {
            self.recipe = self.recipe.at_level(number, game.setup());
        }
    }

    /// Starts the game on screen again, on the latest version of its levels.
    pub fn restart(&mut self, compiled: &CompiledGame, context: &AppContext) -> Output<Play> {
        if let Some(recipe) = self.updated.clone()
            && let Ok(started) = self.switch_to(recipe, &compiled.setup, context, &mut Report::default())
        {
            return started;
        }
        self.start(compiled, context)
    }

    pub fn watch_files(&mut self, setup: &Setup, context: &AppContext) {
        self.watching = Watching::of(&self.recipe, &setup.files, setup.user_paths.clone(), context);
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
        let (recipe, latest) = self.latest_levels(setup);
        self.switch_to(recipe.at_level(level, &latest), setup, context, report)
    }

    /// Starts a game from `recipe` under the rules of `setup`.
    fn switch_to(
        &mut self,
        recipe: Recipe,
        setup: &Setup,
        context: &AppContext,
        report: &mut Report,
    ) -> Result<Output<Play>, Reported> {
        let compiled = recipe.load_with(&setup.files, &setup.rules, report)?;
        let started = self.start(&compiled, context);
        report.add_if_err(started.result.as_ref().map_err(Diagnostic::clone))?;
        self.recipe = recipe;
        if self.updated.take().is_some() {
            self.watch_files(&compiled.setup, context);
        }
        Ok(started)
    }
}

/// The number of the nearest of `recipe`'s levels that has the same rows as the level on screen.
fn number_in(recipe: &Recipe, game: &Game) -> Option<usize> {
    let map = game.setup().level_map(game.level()).ok()?;
    let levels = recipe.level_list(game.setup())?.levels;
    let numbers = (1..).zip(&levels).filter(|(_, level)| level.rows == map.lines).map(|(number, _)| number);
    numbers.min_by_key(|number: &usize| number.abs_diff(game.level()))
}
