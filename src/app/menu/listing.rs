//! One game in the menu, with the options that the player has picked for it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::context::AppContext;
use crate::app::playing::{GameOrigin, GameScreen, PlayOptions};
use crate::game::{Game, Output};
use crate::pack::{Choices, Image, Images, Setup};
use crate::play::{BestResult, Play, Recipe, SaveFile, best_result};
use crate::source::{Report, Reported};
use crate::view::{Rasteriser, Scene, Scenery};

pub struct GameListing {
    pub name: String,
    pub recipe: Recipe,
    /// The latest choices that loaded. It stays while later ones are refused, so that they can be changed back.
    pub loaded: Option<Loaded>,
    pub faults: Report,
    pub is_stale: bool,
}

pub struct Loaded {
    pub setup: Arc<Setup>,
    preview: Arc<Image>,
    saved_preview: Option<Arc<Image>>,
    pub best: Option<BestResult>,
    has_save: bool,
}

impl Loaded {
    fn new(recipe: &Recipe, context: &mut AppContext, report: &mut Report) -> Result<Loaded, Reported> {
        let compiled = recipe.load(report)?;
        let setup = compiled.setup.clone();
        let images = Images::load(&setup.files, &setup.rules, report)?;
        // A saved game may have another map, and so another layout.
        let picture = |game: Game| {
            let (list, _) = Scene::still(&game, &Scenery::new(game.setup(), images.clone())).draw();
            Arc::new(Rasteriser::default().paint(&list))
        };
        let save = SaveFile::of(&context.store, &setup.rules);
        Ok(Loaded {
            preview: picture(report.add_if_err(Game::start(&compiled, 0).result)?),
            saved_preview: save.peek(&context.platform, &setup).map(picture),
            best: context.warn_if_err(best_result(&context.store, &setup)).flatten(),
            has_save: save.is_there(),
            setup,
        })
    }

    /// Of the saved game, if that is wanted and there is one, and else of a new game.
    pub fn preview(&self, wants_saved: bool) -> &Arc<Image> {
        self.saved_preview.as_ref().filter(|_| wants_saved).unwrap_or(&self.preview)
    }
}

impl GameListing {
    pub fn new(name: &str, mods: Vec<PathBuf>, context: &AppContext) -> GameListing {
        let recipe = Recipe { mods, ..Recipe::new(context.platform.clone(), name) };
        GameListing { name: name.to_owned(), recipe, loaded: None, faults: Report::default(), is_stale: true }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.loaded.as_ref().map(|loaded| &*loaded.setup)
    }

    pub fn title(&self) -> &str {
        self.setup().map_or(&self.name, |setup| &setup.rules.title)
    }

    pub fn is_broken(&self) -> bool {
        self.faults.check().is_err()
    }

    pub fn has_save(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.has_save)
    }

    pub fn load(&mut self, context: &mut AppContext) {
        self.faults = Report::default();
        self.is_stale = false;
        if let Ok(loaded) = Loaded::new(&self.recipe, context, &mut self.faults) {
            self.loaded = Some(loaded);
        }
    }

    /// Loads afresh, since the files may have changed while the menu stood open. `None` leaves the cause on show.
    pub fn start(&mut self, context: &mut AppContext) -> Option<GameScreen> {
        self.open(context, |recipe, context, report| {
            let compiled = recipe.load(report)?;
            report.extend(compiled.lint().into_warnings());
            let started = Play::start(&compiled, context.host.fresh_seed());
            GameScreen::new(recipe.clone(), started, PlayOptions::default(), context, report)
        })
    }

    /// Like `start`, for the saved game, which has its own options.
    pub fn resume(&mut self, context: &mut AppContext) -> Option<GameScreen> {
        self.open(context, |recipe, context, report| {
            let plain = Recipe { choices: Choices::default(), bot: None, ..recipe.clone() };
            let setup = plain.load(report)?.setup;
            let resumed = SaveFile::of(&context.store, &setup.rules).resume(&plain, &setup);
            let (recipe, play) = context.warn_if_err(resumed).ok_or(Reported)?;
            let options = PlayOptions { origin: GameOrigin::Save, ..PlayOptions::default() };
            GameScreen::new(recipe, Output::silent(Ok(play)), options, context, report)
        })
    }

    fn open(
        &mut self,
        context: &mut AppContext,
        open: impl FnOnce(&Recipe, &mut AppContext, &mut Report) -> Result<GameScreen, Reported>,
    ) -> Option<GameScreen> {
        let mut report = Report::default();
        let screen = open(&self.recipe, context, &mut report).ok();
        context.log_report(&report);
        if screen.is_none() {
            self.load(context);
            self.faults.extend(report);
        }
        screen
    }
}
