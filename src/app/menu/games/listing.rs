//! One game in the menu: the options that the player has chosen for it, its saves, and the ways to start it.

use std::path::PathBuf;

use super::loaded_game::{LoadedGame, SavedGameSummary};
use super::option_rows::{OptionRow, OptionRows};
use crate::app::game::{GameScreen, PlayOptions};
use crate::app::screen::AppContext;
use crate::pack::{Manifest, MapChoice, PackFiles, Rules, Setting, SettingId, Setup};
use crate::play::{Bundle, EarlierGame, GameOptions, LoadOptions, Saves};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::TextShaper;

pub struct GameListing {
    pub name: String,
    pub load_options: LoadOptions,
    /// The options before the player's changes. An exported game may have been exported with its own.
    pub defaults: LoadOptions,
    /// The result of the last successful load. It stays if newer options fail, so that the player can change them back.
    pub loaded: Option<LoadedGame>,
    /// For a game that has never loaded, as much of its rules as could be read, so that it keeps its title and card.
    partial_rules: Option<Rules>,
    /// The errors and warnings from the last attempt to load or start the game.
    pub report: Report,
    /// Whether the game needs to be loaded, for the first time or after a change.
    pub is_stale: bool,
    /// Whether an active mod has files for this very game, and not only for a game that it extends.
    pub is_named_by_a_mod: bool,
}

impl GameListing {
    pub fn new(name: &str, mods: Vec<PathBuf>, context: &AppContext) -> GameListing {
        let defaults = LoadOptions { mods, ..LoadOptions::new(context.platform.clone(), name) };
        GameListing::with_defaults(name, defaults, context)
    }

    /// A listing with the game's default options, whatever options the player has stored for it.
    pub fn without_options(name: &str, mods: Vec<PathBuf>, context: &AppContext) -> GameListing {
        let listing = GameListing::new(name, mods, context);
        GameListing { load_options: listing.defaults.clone(), ..listing }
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
        GameListing {
            name,
            load_options,
            defaults,
            loaded: None,
            partial_rules: None,
            report: Report::default(),
            is_stale: true,
            is_named_by_a_mod: false,
        }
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
        self.rules().map_or(&self.name, |rules| &rules.title)
    }

    pub fn description(&self) -> &str {
        self.rules().map_or("", |rules| &rules.description)
    }

    pub fn family(&self) -> Option<&str> {
        self.rules()?.family.as_deref()
    }

    /// How many games this one extends, directly or through others.
    pub fn ancestor_count(&self) -> usize {
        self.rules().map_or(0, |rules| rules.lineage().skip(1).count())
    }

    /// The names of the mods that add or change the game. An exported game's mods are part of it, and are not named.
    pub fn mod_names(&self) -> Vec<&str> {
        let rules = self.rules().filter(|rules| !rules.is_exported);
        rules.iter().flat_map(|rules| &rules.mods).map(|used| used.name.as_str()).collect()
    }

    fn rules(&self) -> Option<&Rules> {
        self.setup().map(|setup| &*setup.rules).or(self.partial_rules.as_ref())
    }

    /// Reads the rules in spite of their errors. If a mod makes even that impossible, they are read without mods.
    fn read_partial_rules(&self) -> Option<Rules> {
        [&self.load_options.mods[..], &[]].into_iter().find_map(|mods| {
            let report = &mut Report::default();
            let files = PackFiles::open(&*self.load_options.platform.user_files, None, mods, report).ok()?;
            Rules::load_despite_errors(&files, &self.name, None, report).ok()
        })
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
        self.loaded.as_ref()?.progress()
    }

    /// The rows of the game's options page, or `None` if the game has never loaded.
    pub fn option_rows(&self) -> Option<OptionRows<'_>> {
        Some(OptionRows::new(self.loaded.as_ref()?, &self.load_options, self.exported_map()))
    }

    /// Moves a row to its next (1) or previous (-1) value.
    pub fn step_option(&mut self, row: OptionRow, direction: i64) {
        if let Some(options) = self.option_rows().and_then(|rows| rows.stepped(row, direction)) {
            self.load_options = options;
            self.is_stale = true;
        }
    }

    /// Gives a setting the value that the player has typed. Returns false if the setting does not allow it.
    pub fn type_setting(&mut self, setting: SettingId, text: &str) -> bool {
        let Some(options) = self.option_rows().and_then(|rows| rows.with_typed_value(setting, text)) else {
            return false;
        };
        self.load_options = options;
        self.is_stale = true;
        true
    }

    pub fn load(&mut self, context: &mut AppContext) {
        self.report = Report::default();
        self.is_stale = false;
        self.follow_own_map(context);
        match LoadedGame::new(&self.load_options, self.exported_map(), context, &mut self.report) {
            Ok(loaded) => self.loaded = Some(loaded),
            Err(_) if self.loaded.is_none() => self.load_with_default_options(context),
            Err(_) => {}
        }
        self.partial_rules = if self.loaded.is_none() { self.read_partial_rules() } else { None };
        self.is_named_by_a_mod = self.has_files_in_a_mod();
        // A level that was chosen before the game had locks would otherwise stay, with no row to change it.
        let has_level = |options: &LoadOptions| options.choices.set.iter().any(|(key, _)| key == Setting::LEVEL);
        let has_locks = self.setup().is_some_and(|setup| setup.rules.map.unlocks_in_order());
        if has_locks && has_level(&self.load_options) && !has_level(&self.defaults) {
            self.load_options.choices.set.retain(|(key, _)| key != Setting::LEVEL);
            self.load(context);
        }
    }

    fn has_files_in_a_mod(&self) -> bool {
        if let Some(setup) = self.setup() {
            return setup.files.mods().any(|manifest| manifest.has_files_for(&self.name));
        }
        let user_files = &*self.load_options.platform.user_files;
        let read = |folder: &PathBuf| Manifest::read(user_files, folder, &mut Report::default());
        self.load_options.mods.iter().filter_map(read).any(|manifest| manifest.has_files_for(&self.name))
    }

    /// Remembers a map that the editor has just selected, and goes back to the default map if the file is gone.
    fn follow_own_map(&mut self, context: &mut AppContext) {
        let options = GameOptions::of(&self.load_options);
        let Some(path) = options.map_file.as_ref().filter(|_| context.exported.is_none()) else { return };
        if self.load_options.platform.user_files.find(path.as_ref()).is_none() {
            self.load_options = self.default_options();
            options.apply_to(&mut self.load_options);
        } else if context.preferences.options.get(&self.name).is_none_or(|stored| stored.map_file != options.map_file) {
            self.store_options(context);
        }
    }

    /// The map file that the game was exported with, if any.
    fn exported_map(&self) -> Option<MapChoice> {
        self.defaults.choices.map.clone().filter(|map| matches!(map, MapChoice::Path(_)))
    }

    /// Falls back to the default options, if the game loads with them. Saved options may refer to a mod that is gone,
    /// and the options page cannot open until the game loads.
    fn load_with_default_options(&mut self, context: &mut AppContext) {
        if GameOptions::of(&self.load_options) == GameOptions::of(&self.defaults) {
            return;
        }
        let cause = self.report.errors().next().map(|error| error.message.clone()).unwrap_or_default();
        let defaults = self.default_options();
        if let Ok(loaded) = LoadedGame::new(&defaults, self.exported_map(), context, &mut Report::default()) {
            self.load_options = defaults;
            self.loaded = Some(loaded);
            self.report = Report::default();
            let message = format!("{} is back at its default options", self.title());
            context.warn(Diagnostic::warning(&message).note(cause).with_plain_text(&format!("{message}.")));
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
