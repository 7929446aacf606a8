//! What is kept of a game after its screen closes: its save, score, lasting variables and replay, and the rounds.

use std::time::Duration;

use super::lasting_writer::LastingWriter;
use super::recorder::Recorder;
use super::saver::{Saver, is_untouched};
use super::scoreboard::{Scoreboard, results};
use super::star_tally::StarTally;
use crate::app::game::state::{Driver, GameChange, GameOrigin, NextGame, PlayOptions};
use crate::app::levels::unlock_reached_levels;
use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::{Clock, Stars};
use crate::play::{BestResult, LastingStart, Play, Replay, SavedGame, stars_just_won};
use crate::script::Deadline;
use crate::view::{HudRecords, StarRecords};
use crate::world::TICKS_PER_SECOND;

/// The game is saved this often, so that a crash loses at most ten seconds.
const AUTOSAVE_FRAMES: u64 = 600;
/// If playing on would discard this many turns or seconds of the history, they are kept as an earlier game.
const MIN_KEPT_TURNS_OR_SECONDS: u64 = 20;
/// How long the window may stall to find the end of a history that is about to be discarded.
const MAX_TIME_TO_FIND_END: Duration = Duration::from_millis(100);

pub struct Progress {
    is_enabled: bool,
    saver: Saver,
    recorder: Recorder,
    lasting: LastingWriter,
    pub scoreboard: Scoreboard,
    pub star_tally: StarTally,
}

impl Progress {
    /// Reads the game's scores. A new game, unlike a save or a replay, also resets the tally of rounds.
    pub fn new(play: &Play, driver: &Driver, options: PlayOptions, context: &mut AppContext) -> Progress {
        let PlayOptions { origin, record, .. } = options;
        if matches!(origin, GameOrigin::Fresh | GameOrigin::Chosen | GameOrigin::Playtest) {
            context.round_outcomes.remove(&play.game().rules().name);
        }
        let is_enabled = matches!(driver, Driver::Person) && origin != GameOrigin::Playtest;
        let save = if let GameOrigin::Save(save) = origin { Some(save) } else { None };
        let (saver, recorder) = (Saver::new(play, save), Recorder::new(record));
        let lasting = LastingWriter::new(play, is_enabled, context);
        let scoreboard = Scoreboard::read(play, context);
        Progress { is_enabled, saver, recorder, lasting, scoreboard, star_tally: StarTally::default() }
    }

    pub fn on_change(&mut self, change: GameChange, play: &Play, context: &mut AppContext) {
        match change {
            GameChange::Replaced => self.scoreboard = Scoreboard::read(play, context),
            GameChange::Reloaded { .. } => {
                self.saver.follow_reload(&play.game().setup().rules, context);
                self.scoreboard = Scoreboard::read(play, context);
            }
            GameChange::Ticked | GameChange::Jumped { .. } | GameChange::BoardResized => {}
        }
    }

    /// Whether saves and results are stored. They are not for a bot, a replay or the editor's playtest.
    pub fn is_enabled(&self) -> bool {
        self.is_enabled
    }

    pub fn best(&self) -> Option<&BestResult> {
        self.scoreboard.table().best()
    }

    pub fn hud_records<'a>(&'a self, play: &Play, context: &'a AppContext) -> HudRecords<'a> {
        HudRecords {
            best: self.best().map(BestResult::ranked_value),
            rounds: context.round_outcomes.get(&play.game().rules().name).map_or(&[], Vec::as_slice),
            scores: self.scoreboard.rows(),
            rank: self.scoreboard.table().rank_of(play),
            stars: self.star_records(play),
        }
    }

    /// A win that sets no score shows only the stars that the level picker will show for it.
    fn star_records(&self, play: &Play) -> StarRecords {
        let (game, total) = (play.game(), self.star_tally.total());
        let won = stars_just_won(game).map(|(_, stars)| stars);
        let kept = if play.unranked_win_solves_level() { Stars::ONE } else { Stars::NONE };
        match play.unranked_reason() {
            Some(reason) if self.is_enabled && won > Some(kept) => {
                StarRecords { won: Some(kept), limited_by: Some(reason.text(game.rules())), total }
            }
            _ => StarRecords { won, limited_by: None, total },
        }
    }

    pub fn replay(&self, play: &Play) -> Replay {
        self.recorder.replay(play)
    }

    /// Saves the game if that is due. `frame` counts the frames since the screen opened.
    pub fn autosave(&mut self, frame: u64, play: &Play, context: &mut AppContext) {
        self.saver.poll(play, context);
        if frame.is_multiple_of(AUTOSAVE_FRAMES) && !self.saver.is_writing() {
            self.save_in_background(play, context);
        }
    }

    /// Saves the game even if it has ended, since an ending can be undone for as long as it is on screen.
    pub fn save_in_background(&mut self, play: &Play, context: &mut AppContext) {
        if self.is_enabled {
            self.saver.save_in_background(play, context);
            self.lasting.write_in_background(play, context);
        }
    }

    /// Saves the game even if it has ended, and waits until the save is written.
    pub fn save_now(&mut self, play: &Play, context: &mut AppContext) {
        if self.is_enabled {
            self.saver.save_now(play, context);
            self.lasting.write_now(play, context);
        }
    }

    /// Writes the replay and the save of a game whose screen is closing.
    pub fn close(&mut self, play: &Play, context: &mut AppContext) {
        self.recorder.write(play, context);
        if self.is_enabled {
            self.lasting.write_now(play, context);
            self.saver.save_or_delete(play, context);
        }
    }

    /// Stores what `play` has earned. Call this before a reload, which may replace the game or drop a variable.
    pub fn write_lasting(&mut self, play: &Play, context: &mut AppContext) {
        self.lasting.write_now(play, context);
    }

    /// Stores what `play` has earned, and returns what the game that is to replace it starts from.
    pub fn lasting_start_after(&mut self, play: &Play, next: &NextGame, context: &mut AppContext) -> LastingStart {
        self.lasting.start_after(play, next, context)
    }

    /// Stores the result of a level or game that the latest tick has ended, if any.
    pub fn store_results(&mut self, play: &mut Play, context: &mut AppContext) {
        let cleared_level = play.game().level_just_won();
        if self.is_enabled && (cleared_level.is_some() || play.game().is_over()) {
            let (results, now) = (results(play, context), context.host.timestamp());
            play.assign_run_id(now);
            unlock_reached_levels(play.game(), context);
            if let Some(level) = cleared_level {
                context.warn_if_err(results.record_cleared_level(play, level, now));
            }
            context.warn_if_err(results.record_ending(play, now));
            if cleared_level.is_some() {
                self.star_tally.recount(context);
            }
        }
        if !play.game().is_over() {
            return;
        }
        self.recorder.write(play, context);
        if self.is_enabled {
            self.scoreboard.after_ending(play, context);
            // Without this save, killing the program would undo the ending, and the record that the game was lost.
            self.saver.save_in_background(play, context);
            self.lasting.write_in_background(play, context);
        }
    }

    /// A save of the whole history, if the game has been rewound so far that a new tick would discard much of it.
    pub fn history_at_risk(&self, play: &Play, context: &AppContext) -> Option<SavedGame> {
        if !self.is_enabled || !has_long_future(play) {
            return None;
        }
        let mut saved = SavedGame::at_end_of(play, &Deadline::after(MAX_TIME_TO_FIND_END, &*context.platform.metrics));
        saved.written_at = Some(context.host.timestamp());
        Some(saved)
    }

    pub fn keep_discarded_history(&mut self, discarded: &SavedGame, context: &mut AppContext) {
        self.saver.keep_discarded_history(discarded, context);
    }

    /// Records, saves or deletes `former`, which `play` has just replaced on screen for the reason that `next` gives.
    pub fn after_switch(&mut self, next: &NextGame, former: &Play, play: &Play, context: &mut AppContext) {
        self.recorder.leave(former, context);
        count_round(next, former.game(), play.game(), context);
        if matches!(next, NextGame::BeforeRestart(_)) && is_untouched(former) {
            self.lasting.withdraw(former, context);
        }
        self.lasting.open(play, context);
        match next {
            NextGame::Restart if self.is_enabled && !is_untouched(former) => {
                self.saver.save_or_delete(former, context);
                self.saver.restart_from(former, context);
            }
            NextGame::Restart => self.saver.reuse_save(context),
            NextGame::NextLevel => {
                self.saver.go_to_next_level(context);
                self.save_in_background(play, context);
            }
            NextGame::UpdatedLevel => {
                self.keep_as_earlier_game(former, context);
                self.save_in_background(play, context);
                context
                    .notice
                    .show("This is the level's new version. Your old game is under Earlier games in the menu.");
            }
            NextGame::Level(_) | NextGame::AdjacentLevel(_) if former.was_played_to_end() => {
                self.saver.go_to_next_level(context);
            }
            NextGame::Level(_) | NextGame::AdjacentLevel(_) => {
                self.keep_as_earlier_game(former, context);
                if former.has_progress() {
                    context.notice.show("The game that you left is under Earlier games in the menu.");
                }
            }
            NextGame::BeforeRestart(saved) => {
                if is_untouched(former) {
                    self.saver.delete(context);
                    context.notice.show("The restart is undone.");
                } else {
                    self.saver.save_or_delete(former, context);
                    context.notice.show("The restart is undone. The game after it is under Earlier games in the menu.");
                }
                self.saver.go_back_to(saved, context);
                self.save_in_background(play, context);
            }
        }
    }

    /// Keeps a game that has been replaced, so that it can be continued from the menu's earlier games.
    pub fn keep_as_earlier_game(&mut self, former: &Play, context: &mut AppContext) {
        if self.is_enabled && former.has_progress() {
            self.saver.save_or_delete(former, context);
            self.saver.start_separate_save(context);
        } else {
            self.saver.reuse_save(context);
        }
        self.saver.forget_restart();
    }

    pub fn can_undo_restart(&self, play: &Play) -> bool {
        self.saver.follows_a_restart() && (play.tick() == 0 || is_untouched(play))
    }

    /// Takes the game from before the latest restart. If that is gone, tells the player so.
    pub fn take_game_before_restart(&mut self, context: &mut AppContext) -> Option<SavedGame> {
        let saved = self.saver.take_game_before_restart(context);
        if saved.is_none() {
            self.saver.forget_restart();
            context.notice.show("The game from before the restart has since been played on or deleted.");
        }
        saved
    }
}

/// Adds `former` to the tally of rounds if it has ended, and takes out an ended game that an undone restart brings
/// back.
fn count_round(next: &NextGame, former: &Game, game: &Game, context: &mut AppContext) {
    let rounds = context.round_outcomes.entry(game.rules().name.clone()).or_default();
    if matches!(next, NextGame::BeforeRestart(_)) && game.is_over() {
        rounds.pop();
    }
    if former.is_over() {
        rounds.push(former.state().outcome());
    }
}

fn has_long_future(play: &Play) -> bool {
    let rules = play.game().rules();
    let ticks = play.range().end().saturating_sub(play.tick());
    let turns_or_seconds = match rules.clock {
        Clock::Turns => ticks,
        Clock::RealTime => {
            ticks * u64::from(rules.presentation.window.frames_per_tick.unwrap_or(1)) / TICKS_PER_SECOND as u64
        }
    };
    turns_or_seconds >= MIN_KEPT_TURNS_OR_SECONDS
}
