//! When a session writes what outlasts it: the save, the best result and the recording.

use std::time::Duration;

use super::pace::Pause;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::pack::Clock;
use crate::play::{Play, Results, SavedGame};
use crate::script::Deadline;
use crate::world::TICKS_PER_SECOND;

/// So that a crash or a kill loses at most ten seconds.
const AUTOSAVE_FRAMES: u64 = 600;
/// If playing on would discard this many turns or seconds of the history, they are kept as an earlier game.
const MIN_KEPT_TURNS_OR_SECONDS: u64 = 20;
/// How long the game may stall to find where such a history ends.
const MAX_TIME_TO_FIND_END: Duration = Duration::from_millis(100);

impl Session {
    /// Whether its progress and results are the player's own.
    pub fn is_kept(&self) -> bool {
        self.driver.is_person() && !self.is_trial
    }

    pub fn autosave(&mut self, context: &mut AppContext) {
        self.saver.poll(&self.play, context);
        if self.pace.frames().is_multiple_of(AUTOSAVE_FRAMES) && !self.saver.is_writing() {
            self.save_in_background(context);
        }
    }

    /// An ended game too, since it can be undone for as long as it is on screen.
    pub fn save_in_background(&mut self, context: &mut AppContext) {
        if self.is_kept() {
            self.saver.save_in_background(&self.play, context);
        }
    }

    /// Keeps the game for later, on leaving it.
    pub fn put_away(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.recorder.write(&self.play, context);
        if self.is_kept() {
            self.saver.put_away(&self.play, context);
        }
        self.pace.pause = Pause::Asked;
    }

    /// Saves the game as it stands, even if it has ended, and waits until that is done.
    pub fn save_now(&mut self, context: &mut AppContext) {
        if self.is_kept() {
            self.saver.save_now(&self.play, context);
        }
    }

    /// A save of the whole history, if a new tick would discard much of it.
    pub fn history_at_risk(&self, context: &AppContext) -> Option<SavedGame> {
        if !self.is_kept() || !has_long_future(&self.play) {
            return None;
        }
        Some(SavedGame::at_end_of(&self.play, &Deadline::after(MAX_TIME_TO_FIND_END, &*context.platform.metrics)))
    }

    pub fn look_up_best(&mut self, context: &mut AppContext) {
        let record = self.results(context).of_game(self.game().setup());
        self.best = context.warn_if_err(record).and_then(|record| record.best);
    }

    pub fn offer_result(&mut self, context: &mut AppContext) {
        if self.is_kept() {
            self.is_new_best = context.warn_if_err(self.results(context).offer_ending(&self.play)) == Some(true);
            self.look_up_best(context);
        }
    }

    /// If the latest tick won a level.
    pub fn offer_cleared_level(&self, context: &mut AppContext) {
        if self.is_kept()
            && let Some(level) = self.game().level_just_won()
        {
            context.warn_if_err(self.results(context).offer_cleared_level(&self.play, level));
        }
    }

    fn results(&self, context: &AppContext) -> Results {
        Results::of(&context.store, &self.game().setup().rules)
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
