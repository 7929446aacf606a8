//! Loads a game's files again when they change, and starts its other levels.

use std::sync::Arc;
use std::time::Duration;

use super::draw::Audio;
use super::state::{ErrorPanel, FailedLoad, GameChange, NextGame};
use crate::app::levels::LevelLocks;
use crate::app::screen::{AppContext, GameWatcher};
use crate::edit::EditRequest;
use crate::game::{CompiledGame, Game, Output};
use crate::pack::{MapChoice, Rules, Setup};
use crate::play::{
    LastingStart, LevelCatalogue, LevelRecords, LoadOptions, OpenedGame, Play, Reloaded, Results, SavedGame,
    find_same_level, has_level_changed, levels_of, open_saved_game,
};
use crate::script::{Deadline, EmittedEvent};
use crate::source::{Diagnostic, Report, Reported};
use crate::view::RenderAssets;
use crate::world::BoardOrigin;

/// How long the window may stall to find the start of a level that has a newer version.
const MAX_TIME_TO_FIND_LEVEL_START: Duration = Duration::from_secs(5);

/// A game that has started, unless loading it has reported errors.
type Started = Result<Output<Play>, Reported>;

pub struct Loader {
    /// What the game on screen was loaded from.
    load_options: LoadOptions,
    /// What the next game is loaded from, while the one on screen is a save with an older version of the levels.
    updated_levels: Option<LoadOptions>,
    fixed_seed: Option<u64>,
    can_edit: bool,
    watcher: GameWatcher,
    /// How many levels after the present one have failed to start. "Next level" skips them.
    levels_to_skip: usize,
    /// The level that the latest step to an adjacent level failed to start. The next step goes on from there.
    failed_level: Option<usize>,
}

/// A reload that has succeeded.
pub struct Reload {
    pub outcome: Reloaded,
    pub change: GameChange,
    /// The opening events, if the game had to start again.
    pub events: Vec<EmittedEvent>,
    pub assets: RenderAssets,
    pub audio: Audio,
}

impl Loader {
    pub fn new(
        load_options: LoadOptions,
        updated_levels: Option<LoadOptions>,
        fixed_seed: Option<u64>,
        setup: &Setup,
        context: &AppContext,
    ) -> Loader {
        let (watcher, can_edit) = (watch(&load_options, setup, context), context.can_edit(&setup.rules));
        Loader { load_options, updated_levels, fixed_seed, can_edit, watcher, levels_to_skip: 0, failed_level: None }
    }

    pub fn load_options(&self) -> &LoadOptions {
        &self.load_options
    }

    pub fn can_edit(&self) -> bool {
        self.can_edit
    }

    /// The request that opens the editor on the present map, which may be one that a script has loaded by name.
    pub fn edit_request(&self, play: &Play) -> EditRequest {
        let options = &self.load_options;
        let (load_options, level) = match play.game().state().level_and_origin() {
            Some((_, BoardOrigin::Named(name))) => (options.with_map(MapChoice::Named(name.to_string())), None),
            _ => (options.clone(), Some(play.game().level())),
        };
        EditRequest { load_options, level, seed: Some(play.seed) }
    }

    pub fn have_files_changed(&mut self, context: &mut AppContext) -> bool {
        self.watcher.poll_changes(context)
    }

    /// Loads all files again and carries `play` over to them. What the scripts print is added to `printed`.
    pub fn reload(
        &mut self,
        play: &mut Play,
        printed: &mut Vec<String>,
        context: &AppContext,
        report: &mut Report,
    ) -> Result<Reload, Reported> {
        let old = play.game().setup().clone();
        // If each level is a separate game, the level on screen may have moved within its file.
        if !old.joins_levels()
            && let Some(number) = level_number_in(&self.load_options, play.game())
            && number != play.game().level()
        {
            self.load_options = self.load_options.at_level(number, &old);
        }
        let compiled = self.load_options.load(report)?;
        let (assets, audio) = load_assets(&compiled.setup, report)?;
        let output = play.reload(&compiled);
        printed.extend(output.printed);
        let outcome = report.add_if_err(output.result)?;
        report.extend(compiled.lint().into_warnings());
        let new = play.game().setup();
        self.can_edit = context.can_edit(&new.rules);
        if old.user_paths != new.user_paths {
            self.watcher = watch(&self.load_options, new, context);
        }
        let (plays_the_same, has_same_buttons) = (old.plays_like(new), have_same_buttons(&old.rules, &new.rules));
        let change = GameChange::Reloaded { plays_the_same, has_same_buttons };
        Ok(Reload { outcome, change, events: output.events, assets, audio })
    }

    /// The load options and setup with the latest version of the levels. `setup` is that of the game on screen.
    pub fn latest_levels(&self, setup: &Arc<Setup>) -> (LoadOptions, Arc<Setup>) {
        if let Some(load_options) = &self.updated_levels
            && let Ok(latest) = load_options.setup(&setup.files, &setup.rules, &mut Report::default())
        {
            return (load_options.clone(), Arc::new(latest));
        }
        (self.load_options.clone(), setup.clone())
    }

    /// The number that the level on screen has in the latest version of the levels.
    pub fn latest_number_of(&self, game: &Game) -> usize {
        self.updated_levels.as_ref().and_then(|options| level_number_in(options, game)).unwrap_or(game.level())
    }

    /// Whether the level on screen comes from a save, and has since changed in its file.
    pub fn has_newer_version_of(&self, game: &Game) -> bool {
        let latest = self.updated_levels.as_ref().and_then(|options| options.level_list(game.setup()));
        let Some((latest, map)) = latest.zip(game.setup().level_map(game.level()).ok()) else { return false };
        has_level_changed(map.content(), &latest.levels)
    }

    pub fn has_level_after(&self, setup: &Setup) -> bool {
        !setup.joins_levels() && setup.start_level() + self.levels_to_skip < setup.level_count()
    }

    /// Starts the game that is to replace `play`. If it cannot be loaded, tells the player why and returns `None`.
    /// `lasting` is what a new game takes over from the games before it.
    pub fn start(
        &mut self,
        next: &NextGame,
        play: &Play,
        lasting: LastingStart,
        errors: &mut ErrorPanel,
        context: &mut AppContext,
    ) -> Option<Output<Play>> {
        let lasting = &lasting;
        let game = play.game();
        match next {
            NextGame::Restart => Some(self.restart(game.compiled(), lasting, context)),
            NextGame::NextLevel => {
                let (level, mut report) = (game.setup().start_level() + self.levels_to_skip + 1, Report::default());
                let started = self.start_level(level, game.setup(), lasting, context, &mut report).ok();
                if started.is_none() {
                    self.levels_to_skip += 1;
                    errors.set_load_error(FailedLoad::NextLevel, report, context);
                }
                started
            }
            NextGame::UpdatedLevel => {
                let deadline = Deadline::after(MAX_TIME_TO_FIND_LEVEL_START, &*context.platform.metrics);
                let copy = SavedGame::of(play, None).resume(game.compiled()).ok()?;
                let saved = SavedGame::of(&copy.before_this_level(&deadline)?, None);
                self.open_save(&saved, game.setup(), context).ok().map(|play| Output::silent(Ok(play)))
            }
            NextGame::Level(level) => self.start_or_warn(*level, game.setup(), lasting, context),
            NextGame::AdjacentLevel(step) => self.start_adjacent_level(*step, game, lasting, context),
            NextGame::BeforeRestart(saved) => match self.reopen(saved, play, context) {
                Ok(play) => Some(Output::silent(Ok(play))),
                Err(cause) => {
                    context.notice.show("The game from before the restart no longer fits the rules.");
                    context.log_line(&format!("the restart cannot be undone: {cause}"));
                    None
                }
            },
        }
    }

    /// Starts the game on screen again, on the latest version of its levels.
    fn restart(&mut self, compiled: &CompiledGame, lasting: &LastingStart, context: &AppContext) -> Output<Play> {
        if let Some(load_options) = self.updated_levels.clone()
            && let Ok(started) = self.switch_to(load_options, &compiled.setup, lasting, context, &mut Report::default())
        {
            return started;
        }
        self.start_compiled(compiled, lasting, context)
    }

    fn start_adjacent_level(
        &mut self,
        step: isize,
        game: &Game,
        lasting: &LastingStart,
        context: &mut AppContext,
    ) -> Option<Output<Play>> {
        let level = self.failed_level.take().unwrap_or(self.latest_number_of(game)).saturating_add_signed(step);
        if level == 0 || level > self.latest_levels(game.setup()).1.level_count() {
            context.notice.show(if level == 0 { "This is the first level." } else { "This is the last level." });
            return None;
        }
        if self.is_locked(level, game, context) {
            context.notice.show(&LevelLocks::refusal(level - 1));
            return None;
        }
        let started = self.start_or_warn(level, game.setup(), lasting, context);
        if started.is_none() {
            self.failed_level = Some(level);
        }
        started
    }

    /// The records of the latest version of the levels, if the game gives stars for them.
    pub fn records_with_stars(&self, game: &Game, context: &AppContext) -> Option<LevelRecords> {
        game.rules().par?;
        let (options, setup) = self.latest_levels(game.setup());
        let catalogue = LevelCatalogue::open(&options, &setup).ok()?;
        Some(LevelRecords::new(catalogue, Results::of(&context.store, &setup.rules)))
    }

    fn is_locked(&self, level: usize, game: &Game, context: &mut AppContext) -> bool {
        if !game.rules().map.unlocks_in_order() {
            return false;
        }
        let (options, setup) = self.latest_levels(game.setup());
        let Ok(catalogue) = LevelCatalogue::open(&options, &setup) else { return false };
        let records = LevelRecords::new(catalogue, Results::of(&context.store, &setup.rules));
        LevelLocks::read(&setup, self.latest_number_of(game), context).is_locked(level - 1, &records)
    }

    /// Starts a level. If it does not start, warns the player and returns `None`.
    fn start_or_warn(
        &mut self,
        level: usize,
        setup: &Arc<Setup>,
        lasting: &LastingStart,
        context: &mut AppContext,
    ) -> Option<Output<Play>> {
        let started = Report::first_error_of(|report| self.start_level(level, setup, lasting, context, report));
        context.warn_if_err(started.map_err(|error| error.note(format!("level {level} does not start"))))
    }

    fn start_level(
        &mut self,
        level: usize,
        setup: &Arc<Setup>,
        lasting: &LastingStart,
        context: &AppContext,
        report: &mut Report,
    ) -> Started {
        let (load_options, latest) = self.latest_levels(setup);
        self.switch_to(load_options.at_level(level, &latest), setup, lasting, context, report)
    }

    /// Starts a game from `options` under the rules of `setup`. If it starts, later reloads use those options.
    fn switch_to(
        &mut self,
        options: LoadOptions,
        setup: &Setup,
        lasting: &LastingStart,
        context: &AppContext,
        report: &mut Report,
    ) -> Started {
        let compiled = options.load_with(&setup.files, &setup.rules, report)?;
        let started = self.start_compiled(&compiled, lasting, context);
        report.add_if_err(started.result.as_ref().map_err(Diagnostic::clone))?;
        self.load_options = options;
        if self.updated_levels.take().is_some() {
            self.watcher = watch(&self.load_options, &compiled.setup, context);
        }
        Ok(started)
    }

    fn start_compiled(
        &mut self,
        compiled: &CompiledGame,
        lasting: &LastingStart,
        context: &AppContext,
    ) -> Output<Play> {
        let started = context.start_game(compiled, self.fixed_seed, lasting);
        if started.result.is_ok() {
            self.levels_to_skip = 0;
            self.failed_level = None;
        }
        started
    }

    /// Opens the game from before a restart. It has other maps than `play` if the restart brought in newer levels.
    fn reopen(&mut self, saved: &SavedGame, play: &Play, context: &AppContext) -> Result<Play, String> {
        if saved.has_setup_of(&SavedGame::of(play, None)) {
            return saved.resume(play.game().compiled());
        }
        self.open_save(saved, play.game().setup(), context)
    }

    /// Opens a save on the latest version of its levels, under the rules of `setup`.
    fn open_save(&mut self, saved: &SavedGame, setup: &Setup, context: &AppContext) -> Result<Play, String> {
        let OpenedGame { load_options, play, update } = open_saved_game(saved, &self.load_options, setup)?;
        self.watcher = watch(&load_options, play.game().setup(), context);
        self.load_options = load_options;
        self.updated_levels = update.map(|update| update.load_options);
        Ok(play)
    }
}

/// Loads a game's images and sounds, and reports the errors in both.
pub fn load_assets(setup: &Setup, report: &mut Report) -> Result<(RenderAssets, Audio), Reported> {
    let (assets, audio) = (RenderAssets::load(setup, report), Audio::load(setup, report));
    Ok((assets?, audio?))
}

/// Tells the player what a reload did to the game, and shows its first warning.
pub fn report_reload(outcome: &Reloaded, report: &Report, context: &mut AppContext) {
    let summary = match outcome {
        Reloaded::Kept(dropped) if dropped.is_empty() => "Reloaded".to_owned(),
        Reloaded::Kept(dropped) => format!("Reloaded, without {}", dropped.join(", ")),
        Reloaded::Restarted { cause, .. } => format!("Reloaded and restarted, because {cause}"),
    };
    context.log_line(&summary);
    context.log_report(report);
    match report.diagnostics.first() {
        Some(warning) => {
            let location = warning.span.as_ref().map(|span| format!(" ({span})")).unwrap_or_default();
            context.notice.show(&format!("{summary}. Warning: {}{location}", warning.message));
        }
        None => context.notice.show(&summary),
    }
}

fn watch(load_options: &LoadOptions, setup: &Setup, context: &AppContext) -> GameWatcher {
    GameWatcher::new(load_options, &setup.files, setup.user_paths.clone(), context)
}

fn have_same_buttons(old: &Rules, new: &Rules) -> bool {
    old.players == new.players
        && old.actions.iter().map(|action| &action.name).eq(new.actions.iter().map(|action| &action.name))
}

/// The number that the level on screen has among the levels of `load_options`, if its rows are still there.
fn level_number_in(load_options: &LoadOptions, game: &Game) -> Option<usize> {
    let latest = load_options.level_list(game.setup())?.levels;
    Some(1 + find_same_level(&levels_of(game.setup()), game.level().checked_sub(1)?, &latest)?)
}
