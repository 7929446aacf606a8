//! One game in the menu, with the options that the player has picked for it.

use std::path::PathBuf;
use std::sync::Arc;

use super::preview::Preview;
use crate::app::game::{GameScreen, PlayOptions};
use crate::app::screen::AppContext;
use crate::edit::own_maps;
use crate::game::Game;
use crate::pack::{Images, Rules, Setup, Typeface};
use crate::play::{Bundle, EarlierGame, GameOptions, LoadOptions, Play, Saves};
use crate::source::{Diagnostic, Report, Reported};

pub struct GameListing {
    pub name: String,
    pub load_options: LoadOptions,
    /// Before the player's options. An exported game may have some of its own.
    pub usual: LoadOptions,
    /// The latest choices that loaded. It stays while later ones are refused, so that they can be changed back.
    pub loaded: Option<Loaded>,
    pub faults: Report,
    pub is_stale: bool,
    pub is_exported: bool,
}

pub struct Loaded {
    /// What `setup` was loaded from, without any bot.
    load_options: LoadOptions,
    pub setup: Arc<Setup>,
    pub images: Images,
    /// The copies that the editor has saved.
    pub own_maps: Vec<PathBuf>,
    pub can_edit: bool,
    preview: Preview,
    saved_preview: Option<Preview>,
    saves: Saves,
    has_save: bool,
    earlier: Vec<EarlierGame>,
}

impl Loaded {
    fn new(load_options: &LoadOptions, context: &mut AppContext, report: &mut Report) -> Result<Loaded, Reported> {
        let compiled = load_options.load(report)?;
        let setup = compiled.setup.clone();
        let images = Images::load(&setup.files, &setup.rules, report)?;
        let saves = Saves::of(&context.store, &setup.rules);
        let mut loaded = Loaded {
            preview: Preview::of(&report.add_if_err(Game::start(&compiled, 0).result)?, &images, context),
            load_options: LoadOptions { bot: None, ..load_options.clone() },
            saved_preview: None,
            has_save: saves.has_latest(),
            earlier: saves.earlier(),
            own_maps: if context.can_edit(&setup.rules) { own_maps(&*context.store, &setup.rules) } else { Vec::new() },
            can_edit: context.can_edit(&setup.rules),
            saves,
            images,
            setup,
        };
        if let Ok(saved) = loaded.peek(None) {
            loaded.saved_preview = Some(Preview::of(saved.game(), &loaded.images, context));
        }
        Ok(loaded)
    }

    /// An earlier game or else the latest save, only to be looked at.
    pub fn peek(&self, which: Option<EarlierGame>) -> Result<Play, Diagnostic> {
        self.saves.peek(which, &self.load_options, &self.setup)
    }

    /// Of the saved game, if that is wanted and there is one, and else of a new game.
    pub fn preview(&self, wants_saved: bool) -> &Preview {
        self.saved_preview.as_ref().filter(|_| wants_saved).unwrap_or(&self.preview)
    }
}

impl GameListing {
    pub fn new(name: &str, mods: Vec<PathBuf>, context: &AppContext) -> GameListing {
        GameListing::of_load_options(
            name,
            LoadOptions { mods, ..LoadOptions::new(context.platform.clone(), name) },
            context,
        )
    }

    pub fn of_bundle(bundle: &Bundle, context: &AppContext) -> GameListing {
        GameListing::of_load_options(&bundle.label.name, bundle.load_options.clone(), context)
    }

    fn of_load_options(name: &str, usual: LoadOptions, context: &AppContext) -> GameListing {
        let mut load_options = usual.clone();
        if let Some(options) = context.preferences.options.get(name) {
            options.apply_to(&mut load_options);
        }
        GameListing {
            name: name.to_owned(),
            load_options,
            usual,
            loaded: None,
            faults: Report::default(),
            is_exported: context.exported.is_some(),
            is_stale: true,
        }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.loaded.as_ref().map(|loaded| &*loaded.setup)
    }

    /// What a page of help needs of it.
    pub fn for_help(&self) -> Option<(&Rules, &[Typeface])> {
        self.loaded.as_ref().map(|loaded| (&*loaded.setup.rules, &*loaded.images.font.typefaces))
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

    /// Newest first.
    pub fn earlier_games(&self) -> &[EarlierGame] {
        self.loaded.as_ref().map_or(&[], |loaded| &loaded.earlier)
    }

    pub fn delete(&mut self, game: EarlierGame) {
        if let Some(loaded) = &mut self.loaded {
            loaded.saves.remove_earlier(game);
            loaded.earlier.retain(|&known| known != game);
        }
    }

    pub fn load(&mut self, context: &mut AppContext) {
        self.faults = Report::default();
        self.is_stale = false;
        match Loaded::new(&self.load_options, context, &mut self.faults) {
            Ok(loaded) => self.loaded = Some(loaded),
            Err(_) if self.loaded.is_none() => self.load_without_options(context),
            Err(_) => {}
        }
    }

    /// Remembered options may have gone with a mod, and the page that could change them needs a game that loads.
    fn load_without_options(&mut self, context: &mut AppContext) {
        if GameOptions::of(&self.load_options) == GameOptions::of(&self.usual) {
            return;
        }
        let cause = self.faults.errors().next().map(|fault| fault.message.clone()).unwrap_or_default();
        let plain = self.without_options();
        if let Ok(loaded) = Loaded::new(&plain, context, &mut Report::default()) {
            self.load_options = plain;
            self.loaded = Some(loaded);
            self.faults = Report::default();
            context.warn(Diagnostic::warning(format!("{} is back at its default options", self.title())).note(cause));
            self.remember_options(context);
        }
    }

    fn without_options(&self) -> LoadOptions {
        LoadOptions { ruleset: self.load_options.ruleset.clone(), ..self.usual.clone() }
    }

    /// Unless they are refused.
    pub fn remember_options(&self, context: &mut AppContext) {
        let options = GameOptions::of(&self.load_options);
        let remembered =
            context.preferences.options.get(&self.name).cloned().unwrap_or_else(|| GameOptions::of(&self.usual));
        if options != remembered && !self.is_broken() {
            context.remember(|preferences, store| preferences.choose_options(&self.name, options, store));
        }
    }

    /// Loads afresh, since the files may have changed while the menu stood open. `None` leaves the cause on show.
    pub fn start(&mut self, context: &mut AppContext) -> Option<GameScreen> {
        self.open(context, GameScreen::start)
    }

    /// Like `start`, at one of its levels.
    pub fn start_at(&mut self, level: usize, context: &mut AppContext) -> Option<GameScreen> {
        self.start(context).filter(|screen| screen.go_to_level(level, context))
    }

    /// Like `start`, for an earlier game or else the latest save. Those have their own options.
    pub fn resume(&mut self, which: Option<EarlierGame>, context: &mut AppContext) -> Option<GameScreen> {
        let plain = self.without_options();
        self.open(context, |_, context, report| {
            let setup = plain.load(report)?.setup;
            let resumed = Saves::of(&context.store, &setup.rules).resume(which, &plain, &setup);
            let resumed = context.warn_if_err(resumed).ok_or(Reported)?;
            GameScreen::resume(resumed, PlayOptions::given_to(context), context, report)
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
            self.faults.extend(report);
        }
        screen
    }
}

/// Where it was left, or else afresh.
pub fn open_exported_game(context: &mut AppContext) -> Option<GameScreen> {
    let mut listing = GameListing::of_bundle(context.exported.as_ref()?, context);
    listing.load(context);
    let saved = if listing.has_save() { listing.resume(None, context) } else { None };
    let Some(game) = saved else { return listing.start(context) };
    // A save in format 1 or 2 does not say where its map came from, so unlike maps may be an update or another choice.
    let setup = game.play().game().setup().clone();
    if setup.map_origin.is_none() && setup.map.is_some() {
        context.tell("Your saved game goes on with its own maps. New game, in the menu, has others.");
    }
    Some(game)
}
