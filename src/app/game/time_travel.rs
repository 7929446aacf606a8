//! Moves a session through its history. What takes longer than a frame goes on in the next, so the window never stalls.

use std::time::Duration;

use super::pace::Pause;
use super::session::Session;
use super::travel::Goal;
use crate::app::screen::AppContext;
use crate::game::FrameBudget;
use crate::pack::Command;
use crate::script::Deadline;

/// Ticks in a frame while the key is held, at normal speed.
const REWIND_TICKS: u32 = 2;
/// How many frames of new play pass in one while the key is held.
const FORWARD_FRAMES: u32 = 4;

/// How much of the average frame may go into rebuilding the history while the game goes on.
const SPARE_TIME_IN_A_FRAME: Duration = Duration::from_millis(3);

impl Session {
    pub fn seek(&mut self, tick: u64, context: &mut AppContext) {
        self.set_out(Goal::Tick(tick), context);
    }

    pub fn jump_to(&mut self, tick: u64, context: &mut AppContext) {
        self.pace.pause = Pause::Quiet;
        self.seek(tick, context);
    }

    /// One move of a command for rewinding, winding forward or stepping.
    pub fn travel(&mut self, command: Command, context: &mut AppContext) {
        self.overlays.comparison = None;
        if matches!(command, Command::StepBack | Command::StepForward) || self.pace.pause == Pause::Asked {
            self.pace.pause = Pause::Quiet;
        }
        match command {
            Command::Rewind | Command::StepBack => self.go_back(command, context),
            _ => self.go_forward(command, context),
        }
    }

    fn go_back(&mut self, command: Command, context: &mut AppContext) {
        let tick = self.play.tick();
        if tick == 0 && self.saver.follows_a_restart() {
            context.notice.show("The game was restarted here. Rewind once more to undo that.");
            self.pace.pause = Pause::Quiet;
        }
        let goal = match command {
            Command::StepBack => Goal::Tick(tick.saturating_sub(1)),
            _ if self.is_real_time() => Goal::Tick(tick.saturating_sub(self.pace.scaled(REWIND_TICKS))),
            _ => Goal::Undo,
        };
        self.set_out(goal, context);
    }

    fn go_forward(&mut self, command: Command, context: &mut AppContext) {
        self.travel.goal = None;
        let is_real_time = self.is_real_time();
        match command {
            Command::Forward if is_real_time && self.play.has_future() => {
                self.seek(self.play.tick() + self.pace.scaled(REWIND_TICKS), context)
            }
            _ if self.play.has_future() => {
                let output = self.play.redo();
                self.after_tick(output, context);
            }
            Command::Forward if is_real_time && !self.is_stopped() => {
                self.pace.end_hold();
                self.effects.finish();
                self.play_frames(FORWARD_FRAMES, context);
            }
            Command::StepForward if is_real_time || self.driver.is_bot() => self.play_tick(context),
            _ => {}
        }
    }

    fn set_out(&mut self, goal: Goal, context: &mut AppContext) {
        self.controls.drop_waiting();
        self.travel.time_on_the_way = Duration::ZERO;
        self.work_towards(goal, context);
    }

    /// Uses a frame's spare time: on the way to a goal, or else on rebuilding the history.
    pub fn go_on_travelling(&mut self, context: &mut AppContext) {
        if let Some(goal) = self.travel.goal {
            return self.work_towards(goal, context);
        }
        let share = if self.is_stopped() { FrameBudget::SLICE } else { SPARE_TIME_IN_A_FRAME };
        if self.travel.overtime < share && self.play.is_rebuilding() {
            let metrics = &*context.platform.metrics;
            let began = metrics.now();
            self.play.rebuild(&Deadline::after(share, metrics));
            self.travel.overtime += metrics.now() - began;
        }
        self.travel.overtime = self.travel.overtime.saturating_sub(share);
    }

    fn work_towards(&mut self, goal: Goal, context: &mut AppContext) {
        let metrics = &*context.platform.metrics;
        let began = metrics.now();
        let deadline = FrameBudget::deadline(metrics);
        let from = self.play.tick();
        let (output, is_backwards) = match goal {
            Goal::Tick(tick) => (self.play.seek(tick, &deadline), tick < from),
            Goal::Undo => (self.play.undo_turn(&deadline), true),
        };
        self.travel.time_on_the_way += metrics.now() - began;
        if is_backwards {
            self.travel.slowest_rewind = self.travel.slowest_rewind.max(self.travel.time_on_the_way);
        }
        let is_under_way = matches!(output.result, Ok(false));
        if !is_under_way || self.play.tick() != from {
            self.leave_for_another_moment();
        }
        self.travel.goal = if is_under_way { Some(goal) } else { None };
        self.overlays.print(output.printed, context);
        if let Err(fault) = output.result {
            self.halt(fault, context);
        } else if is_backwards && !is_under_way && from > 0 && self.play.tick() == from {
            context.notice.show("The history starts here, where the rules changed.");
        }
    }
}
