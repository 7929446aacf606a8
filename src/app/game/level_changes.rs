//! Takes a session to a level that the player has asked for.

use super::pace::Pause;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::source::Report;
use crate::world::Outcome;

impl Session {
    pub fn has_levels(&self) -> bool {
        self.game().setup().levels() > 1 && !self.driver.is_recording() && !self.is_trial
    }

    pub fn has_won_last_level(&self) -> bool {
        let game = self.game();
        self.has_levels() && game.state().outcome() == Outcome::Won && game.level() == game.setup().levels()
    }

    /// To the next or the one before. One that does not load is named, and passed over by the next call.
    pub fn step_through_levels(&mut self, by: isize, context: &mut AppContext) {
        if self.is_real_time() && self.takes_actions() && !self.is_stopped() && self.play.holds_progress() {
            // It may have been a slip of the finger.
            self.pace.pause = Pause::Asked;
            return context.notice.show("Press it again to leave this level.");
        }
        let level = self.loader.latest_number_of(self.game());
        let levels = self.loader.latest_levels(self.game().setup()).1.levels();
        let wanted = self.loader.refused_level.take().unwrap_or(level).saturating_add_signed(by);
        if wanted == 0 {
            context.notice.show("This is the first level.");
        } else if wanted > levels {
            context.notice.show("This is the last level.");
        } else if !self.go_to_level(wanted, context) {
            self.loader.refused_level = Some(wanted);
        }
    }

    /// Says whether that level started. A game in progress is kept, as an earlier game.
    pub fn go_to_level(&mut self, level: usize, context: &mut AppContext) -> bool {
        let setup = self.game().setup().clone();
        let started = Report::first_error_of(|report| self.loader.start_level(level, &setup, context, report));
        let started = context.warn_if_err(started.map_err(|fault| fault.note(format!("level {level} does not start"))));
        let Some(former) = started.and_then(|started| self.begin(started, context)) else { return false };
        if former.was_played_out() {
            self.saver.go_to_next_level(context);
        } else {
            self.keep_as_earlier_game(&former, context);
            if former.holds_progress() {
                context.notice.show("The game that you left is under Earlier games in the menu.");
            }
        }
        true
    }
}
