//! Puts another game in the place of a session's: a fresh one, the next level, or the one from before a restart.

use super::faults::FailedLoad;
use super::gestures::Gesturing;
use super::pace::Pause;
use super::records::{count_round, take_back_round};
use super::session::Session;
use crate::app::screen::AppContext;
use crate::game::Output;
use crate::play::{OpenedGame, Play, SavedGame, open_saved_game};
use crate::view::{Effects, RenderAssets};
use crate::world::TICKS_PER_SECOND;

/// A real-time game runs on while the player finds the key that undoes a restart.
const TICKS_TO_REACT: u64 = 2 * TICKS_PER_SECOND as u64;

impl Session {
    /// From an ended game to the next level, or else to the same one again.
    pub fn go_on(&mut self, context: &mut AppContext) {
        if !self.has_next_level() {
            return self.restart(context);
        }
        match self.loader.start_level_after(self.play.game().setup(), context) {
            Ok(started) => {
                self.begin(started, context);
                self.saver.go_to_next_level(context);
                self.save_in_background(context);
            }
            Err(report) => self.faults.failed_to_load(FailedLoad::NextLevel, report, context),
        }
    }

    pub fn restart(&mut self, context: &mut AppContext) {
        if self.driver.is_recording() {
            self.pace.pause = Pause::None;
            return self.seek(0, context);
        }
        let started = self.loader.restart(self.play.game().compiled(), context);
        let Some(former) = self.begin(started, context) else { return };
        if self.is_kept() && !is_untouched(&former) {
            self.saver.put_away(&former, context);
            self.saver.restart_from(&former, context);
        } else {
            self.saver.hand_on(context);
        }
    }

    /// For a game that a change of the rules has replaced. It can be continued from the menu.
    pub fn keep_as_earlier_game(&mut self, former: &Play, context: &mut AppContext) {
        if self.is_kept() && former.holds_progress() {
            self.saver.put_away(former, context);
            self.saver.leave_behind(context);
        } else {
            self.saver.hand_on(context);
        }
        self.saver.forget_restart();
    }

    pub fn can_undo_restart(&self) -> bool {
        self.saver.follows_a_restart() && (self.play.tick() == 0 || is_untouched(&self.play))
    }

    pub fn undo_restart(&mut self, context: &mut AppContext) {
        let Some(former) = self.saver.take_game_before_restart(context) else {
            self.saver.forget_restart();
            return context.notice.show("The game from before the restart has since been played on or deleted.");
        };
        let play = match self.reopen(&former, context) {
            Ok(play) => play,
            Err(cause) => return context.notice.show(&format!("The game before no longer fits the rules: {cause}")),
        };
        take_back_round(&play, context);
        let Some(undone) = self.begin(Output::silent(Ok(play)), context) else { return };
        if is_untouched(&undone) {
            self.saver.remove(context);
            context.notice.show("The restart is undone.");
        } else {
            self.saver.put_away(&undone, context);
            context.notice.show("The restart is undone. The game after it is under Earlier games in the menu.");
        }
        self.saver.go_back_to(&former, context);
        self.save_in_background(context);
        if self.is_real_time() {
            self.pace.pause = Pause::Asked;
        }
    }

    /// The game from before a restart has other maps if the restart brought in a later version of the levels.
    fn reopen(&mut self, former: &SavedGame, context: &AppContext) -> Result<Play, String> {
        if former.has_setup_of(&SavedGame::of(&self.play, None)) {
            return former.resume(self.game().compiled());
        }
        let OpenedGame { load_options, play, update } =
            open_saved_game(former, self.loader.load_options(), self.game().setup())?;
        self.loader.follow_save(load_options, update, play.game().setup(), context);
        Ok(play)
    }

    /// Gives the game that it replaced, unless the new one failed to start.
    pub fn begin(&mut self, started: Output<Play>, context: &mut AppContext) -> Option<Play> {
        self.overlays.print(started.printed, context);
        let play = started.result.map_err(|fault| self.halt(fault, context)).ok()?;
        self.recorder.leave(&self.play, context);
        self.faults.forget_next_level();
        self.driver.follow(&play, play.seed);
        self.assets.render_assets = RenderAssets::new(play.game().setup(), self.assets.render_assets.images.clone());
        let former = std::mem::replace(&mut self.play, play);
        self.controls.drop_waiting();
        self.gesturing = Gesturing::Idle;
        self.unpause();
        self.leave_tick();
        self.adviser.forget();
        self.walk = None;
        self.look_up_best(context);
        count_round(&former, context);
        self.effects = Effects::default();
        context.mixer.silence();
        self.announce(&started.events, context);
        Some(former)
    }
}

/// Such a game is no loss.
fn is_untouched(play: &Play) -> bool {
    !play.holds_progress() && *play.range().end() <= TICKS_TO_REACT
}
