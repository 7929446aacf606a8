//! Plays the ticks and turns of a session that are due.

use super::driver::Driver;
use super::pace::Pause;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::game::{FrameBudget, Output};
use crate::world::Input;

impl Session {
    /// Lets a frame of the game's own time pass.
    pub fn run_frame(&mut self, context: &mut AppContext) {
        if self.pace.is_holding() {
            self.pace.count_hold_down();
        } else if self.staging.is_some() && !self.controls.is_falling_behind() {
            // The next turn and the end screen wait for the last stage.
        } else if self.game().is_over() {
            if !self.effects.is_under_way() && self.pace.linger() && self.driver.is_bot() {
                self.go_on(context);
            }
        } else if self.is_real_time() || !self.driver.is_person() {
            self.play_frames(1, context);
        } else if self.controls.is_falling_behind() {
            self.catch_up(context);
        } else if !self.pace.is_gliding() {
            self.play_turn(context);
        }
    }

    /// Plays turns without their glides, so that the game keeps up with the fastest fingers.
    fn catch_up(&mut self, context: &mut AppContext) {
        let metrics = context.platform.metrics.clone();
        let deadline = FrameBudget::deadline(&*metrics);
        self.play_turn(context);
        while self.controls.is_falling_behind() && !self.pace.is_holding() && !deadline.has_passed() {
            self.play_turn(context);
        }
    }

    /// For a command, which must find the game where the presses before it have put it.
    pub fn play_waiting_turns(&mut self, context: &mut AppContext) {
        while !self.is_real_time() && self.controls.is_waiting() && !self.game().is_over() {
            self.play_turn(context);
        }
    }

    fn play_turn(&mut self, context: &mut AppContext) {
        if self.game().offer().is_some() {
            self.controls.drop_waiting();
            self.walk = None;
        } else if let Some(input) = self.controls.next_turn().or_else(|| self.next_step_of_walk().map(Input::pressing))
        {
            self.play_input(input, context);
        }
    }

    /// Plays a new tick with a person's input. A long history that this discards becomes an earlier game.
    pub fn play_input(&mut self, input: Input, context: &mut AppContext) {
        if self.game().is_over() {
            return;
        }
        let discarded = self.history_at_risk(context);
        self.play.gather_marks(self.overlays.shows_debug);
        let output = self.play.advance(input).map(|()| true);
        if output.result.is_ok()
            && let Some(discarded) = discarded
        {
            self.saver.keep_discarded_history(&discarded, context);
        }
        self.after_tick(output, context);
    }

    /// Plays the ticks that are due in so many frames.
    pub fn play_frames(&mut self, frames: u32, context: &mut AppContext) {
        for _ in 0..self.pace.ticks_due(frames, self.play.game().rules()) {
            if !self.faults.stops_the_game() && !self.pace.is_holding() && self.staging.is_none() {
                self.play_tick(context);
            }
        }
    }

    pub fn play_tick(&mut self, context: &mut AppContext) {
        let waits_for_an_answer = self.driver.is_person() && self.game().offer().is_some();
        if self.game().is_over() || waits_for_an_answer {
            return;
        }
        self.play.gather_marks(self.overlays.shows_debug);
        let output = match &mut self.driver {
            Driver::Person => {
                let input = self.controls.next_tick(self.cursor.cell(self.grid_size()));
                return self.play_input(input, context);
            }
            Driver::Bot(bot) => bot.input(self.play.game()).and_then(|input| self.play.advance(input)).map(|()| true),
            Driver::Recording => self.play.redo(),
        };
        self.after_tick(output, context);
    }

    /// The output says whether a tick was played.
    pub fn after_tick(&mut self, output: Output<bool>, context: &mut AppContext) {
        self.overlays.print(output.printed, context);
        match output.result {
            Ok(true) => {
                context.ticks += 1;
                self.leave_tick();
                self.offer_cleared_level(context);
                self.show_tick(output.events, context);
                if self.game().is_over() {
                    self.finish_game(context);
                }
            }
            Ok(false) if self.driver.is_recording() => {
                self.pace.pause = Pause::Quiet;
                context.notice.show("The recording ends here.");
            }
            Ok(false) => {}
            Err(fault) => {
                context.notice.dismiss();
                self.halt(fault, context);
            }
        }
    }

    fn finish_game(&mut self, context: &mut AppContext) {
        self.let_go();
        self.recorder.write(&self.play, context);
        self.offer_result(context);
        // Otherwise a kill would take back the ending, and with it the note that the game was lost.
        self.save_in_background(context);
    }
}
