//! When a session writes what outlasts it: the save, the best result and the recording.

use super::pace::Pause;
use super::session::Session;
use crate::app::context::AppContext;
use crate::play::{Play, best_result, offer_clearing, offer_result};

/// So that a crash or a kill loses at most ten seconds.
const AUTOSAVE_FRAMES: u64 = 600;

impl Session {
    /// Whether its progress and results are the player's own.
    pub fn is_kept(&self) -> bool {
        self.driver.is_person() && !self.is_trial
    }

    pub fn autosave(&mut self, context: &mut AppContext) {
        self.saver.poll(&self.play, context);
        if self.pace.frames().is_multiple_of(AUTOSAVE_FRAMES) {
            self.save_in_background(context);
        }
    }

    /// An ended game too, since it can be undone for as long as it is on screen.
    pub fn save_in_background(&mut self, context: &AppContext) {
        if self.is_kept() {
            self.saver.save_in_background(&self.play, context);
        }
    }

    /// Keeps the game for later, on leaving it.
    pub fn put_away(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.write_recording(&self.play, context);
        if self.is_kept() {
            self.saver.put_away(&self.play, context);
        }
        self.pace.pause = Pause::Asked;
    }

    pub fn look_up_best(&mut self, context: &mut AppContext) {
        self.best = context.warn_if_err(best_result(&context.store, self.game().setup())).flatten();
    }

    pub fn result_counts(&self) -> bool {
        self.is_kept() && !self.play.was_edited() && !self.play.was_hinted()
    }

    pub fn offer_result(&mut self, context: &mut AppContext) {
        if self.result_counts() {
            self.is_new_best = context.warn_if_err(offer_result(&context.store, self.play.game())) == Some(true);
            self.look_up_best(context);
        }
    }

    /// If the latest tick won a level.
    pub fn offer_clearing(&self, context: &mut AppContext) {
        if let Some(level) = self.game().level_just_won().filter(|_| self.result_counts()) {
            context.warn_if_err(offer_clearing(&context.store, self.game(), level));
        }
    }

    /// A game at its start does not replace an earlier recording.
    pub fn write_recording(&self, play: &Play, context: &mut AppContext) {
        if let Some(path) = &self.record
            && (play.tick() > 0 || context.platform.user_files.find(path).is_none())
        {
            context.warn_if_err(context.host.write_replay(path, &play.recording()));
        }
    }
}
