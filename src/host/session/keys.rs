//! What keys and the focus do to a session.

use super::{Hold, NORMAL_SPEED, Pause, Session};
use crate::host::controls::{Controls, REPEAT_DELAY};
use crate::host::{Desk, Stroke};
use crate::pack::Command;

impl Session {
    /// Gives back the commands that are not the game's business.
    pub(in crate::host) fn press(&mut self, stroke: Stroke, desk: &mut Desk) -> Option<Command> {
        let takes_actions = self.is_a_person_playing() && !self.play.game().is_over() && !self.shows_help;
        let Some(button) = self.bindings.button(&stroke).filter(|_| takes_actions) else {
            return self.bindings.command(&stroke.key).and_then(|command| self.obey(command, stroke, desk));
        };
        if self.is_real_time() {
            self.controls.press_for_tick(stroke, button, !self.is_stopped() && !self.is_holding());
        } else if self.pause != Pause::Asked {
            (self.pause, self.inspection, self.run_fault) = (Pause::None, None, None);
            self.controls.press_for_turn(stroke, button);
        }
        None
    }

    fn obey(&mut self, command: Command, stroke: Stroke, desk: &mut Desk) -> Option<Command> {
        desk.dismiss_notice();
        match command {
            Command::Help => self.shows_help = !self.shows_help,
            Command::Menu | Command::Confirm | Command::Pause if self.shows_help => self.shows_help = false,
            Command::Menu if self.rerun.is_some() => self.rerun = None,
            Command::Confirm if self.play.game().is_over() => self.go_on(desk),
            Command::Pause | Command::Confirm if self.is_stopped() => {
                (self.pause, self.run_fault, self.inspection, self.divergence) = (Pause::None, None, None, None);
            }
            Command::Pause => self.pause = Pause::Asked,
            Command::Confirm => {}
            Command::Restart => self.restart(desk),
            Command::Debug => self.shows_debug = !self.shows_debug,
            Command::Slower => self.speed = (self.speed / 2).max(1),
            Command::Faster => self.speed = (self.speed * 2).min(8 * NORMAL_SPEED),
            Command::First => self.jump_to(0),
            Command::Last => self.jump_to(*self.play.range().end()),
            Command::Compare => self.start_rerun(desk),
            Command::Rewind | Command::Forward | Command::StepBack | Command::StepForward => {
                self.rerun = None;
                self.travel(command, desk);
                self.held_command = Some((command, stroke, 0));
            }
            Command::Menu | Command::Mute | Command::Quieter | Command::Louder | Command::Fullscreen => {
                return Some(command);
            }
        }
        None
    }

    /// Says whether a key for moving through time is down.
    pub(super) fn continue_held_command(&mut self, desk: &mut Desk) -> bool {
        let is_real_time = self.is_real_time();
        let Some((command, _, frames)) = &mut self.held_command else { return false };
        *frames = frames.saturating_add(1);
        let (command, is_smooth) = (*command, is_real_time && matches!(command, Command::Rewind | Command::Forward));
        if is_smooth || *frames >= REPEAT_DELAY && frames.is_multiple_of(4) {
            self.travel(command, desk);
        }
        true
    }

    pub(in crate::host) fn release(&mut self, stroke: &Stroke) {
        self.controls.release(stroke);
        let released = self.held_command.take_if(|(_, held, _)| held == stroke);
        if self.is_real_time() && released.is_some_and(|(command, ..)| command == Command::Rewind) {
            // A moment to find the keys again.
            self.hold = Hold { frames: 30, ..Hold::default() };
        }
    }

    /// A bot or a replay plays on, so that it can be watched from an editor.
    pub(in crate::host) fn set_focus(&mut self, has_focus: bool, desk: &mut Desk) {
        if has_focus {
            self.pause = if self.pause == Pause::Away { Pause::None } else { self.pause };
            return;
        }
        (self.controls, self.held_command) = (Controls::default(), None);
        if self.pause == Pause::None && self.is_a_person_playing() {
            self.pause = if self.is_real_time() && !self.play.game().is_over() { Pause::Asked } else { Pause::Away };
            self.save_in_background(desk);
        }
    }
}
