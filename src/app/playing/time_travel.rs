//! Moves a session through its history.

use std::time::Duration;

use super::pace::Pause;
use super::session::Session;
use crate::app::context::AppContext;
use crate::game::Output;
use crate::pack::Command;

/// Ticks in a frame while the key is held, at normal speed.
const REWIND_TICKS: u32 = 2;
/// How many frames of new play pass in one while the key is held.
const FORWARD_FRAMES: u32 = 4;

const LONGEST_SEEK: Duration = Duration::from_secs(2);
const SEEK_STRIDE_TICKS: u64 = 60;

impl Session {
    pub fn seek(&mut self, tick: u64, context: &AppContext) {
        let gauges = &*context.platform.gauges;
        let began = gauges.now();
        let is_backwards = tick < self.play.tick();
        let mut output = Output::silent(Ok(()));
        // Ticks that have never been played, as in a fresh replay, have no snapshots to skip to.
        while output.result.is_ok() && gauges.now() < began + LONGEST_SEEK {
            let before = self.play.tick();
            output = self.play.seek(tick.min(self.play.furthest_snapshot().max(before) + SEEK_STRIDE_TICKS));
            if self.play.tick() == before || self.play.tick() >= tick {
                break;
            }
        }
        if is_backwards {
            self.slowest_rewind = self.slowest_rewind.max(gauges.now() - began);
        }
        self.arrive(output, context);
    }

    pub fn jump_to(&mut self, tick: u64, context: &AppContext) {
        self.pace.pause = Pause::Quiet;
        self.seek(tick, context);
    }

    /// One move of a command for rewinding, winding forward or stepping.
    pub fn travel(&mut self, command: Command, context: &mut AppContext) {
        self.overlays.comparison = None;
        let tick = self.play.tick();
        let is_real_time = self.is_real_time();
        let stride = self.pace.scaled(REWIND_TICKS);
        if matches!(command, Command::StepBack | Command::StepForward) || self.pace.pause == Pause::Asked {
            self.pace.pause = Pause::Quiet;
        }
        if matches!(command, Command::Rewind | Command::StepBack) && tick > 0 && tick == *self.play.range().start() {
            context.notice.show("The history starts here, where the rules changed or the game was taken up again.");
        }
        match command {
            Command::Rewind if is_real_time => self.seek(tick.saturating_sub(stride), context),
            Command::Rewind => {
                let output = self.play.undo_turn();
                self.arrive(output, context);
            }
            Command::StepBack => self.seek(tick.saturating_sub(1), context),
            Command::Forward if is_real_time && self.play.has_future() => self.seek(tick + stride, context),
            _ if self.play.has_future() => {
                let output = self.play.redo();
                self.after_tick(output, context);
            }
            Command::Forward if is_real_time && !self.is_stopped() => {
                self.pace.end_hold();
                self.play_frames(FORWARD_FRAMES, context);
            }
            Command::StepForward if is_real_time || self.driver.is_bot() => self.play_tick(context),
            _ => {}
        }
    }

    fn arrive(&mut self, output: Output<()>, context: &AppContext) {
        self.overlays.print(output.printed, context);
        self.controls.drop_waiting();
        self.leave_tick();
        if let Err(fault) = output.result {
            self.halt(fault, context);
        }
    }
}
