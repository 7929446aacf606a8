//! When a session writes what outlasts it: the save, the best result and the recording.

use super::pace::Pause;
use super::session::Session;
use crate::app::context::AppContext;
use crate::play::{Play, offer_result};
use crate::world::Outcome;

/// So that a crash or a kill loses at most ten seconds.
const AUTOSAVE_FRAMES: u64 = 600;

impl Session {
    pub fn autosave(&mut self, context: &mut AppContext) {
        self.saver.poll(&self.play, context);
        if self.pace.frames().is_multiple_of(AUTOSAVE_FRAMES) {
            self.save_in_background(context);
        }
    }

    /// An ended game too, since it can be undone for as long as it is on screen.
    pub fn save_in_background(&mut self, context: &AppContext) {
        if self.driver.is_person() {
            self.saver.save_in_background(&self.play, context);
        }
    }

    /// Keeps the game for later, on leaving it.
    pub fn put_away(&mut self, context: &mut AppContext) {
        self.play_waiting_turns(context);
        self.write_recording(&self.play, context);
        if self.driver.is_person() {
            if self.can_be_continued(&self.play) {
                self.saver.save_now(&self.play, context);
            } else {
                self.saver.remove(context);
            }
        }
        self.pace.pause = Pause::Asked;
    }

    /// Like `put_away`, for a game that another has just replaced on screen.
    pub fn put_away_former(&mut self, former: &Play, context: &mut AppContext) {
        if self.can_be_continued(former) {
            self.saver.save_now(former, context);
        } else {
            self.saver.remove(context);
        }
    }

    /// A lost level can be, so that losing does not cost the levels before it.
    fn can_be_continued(&self, play: &Play) -> bool {
        let setup = play.game().setup();
        match play.game().state().outcome() {
            Outcome::Running => true,
            Outcome::Won => self.loader.has_level_after(setup),
            Outcome::Lost | Outcome::Drawn => setup.level() > 1,
        }
    }

    pub fn offer_result(&mut self, context: &mut AppContext) {
        if self.driver.is_person() && self.play.is_under_one_set_of_rules() {
            self.is_new_best = context.warn_if_err(offer_result(&context.store, self.play.game())) == Some(true);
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
