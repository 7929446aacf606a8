//! A key for moving through time that is down.

use super::controls::REPEAT_DELAY;
use crate::app::input::DeviceKey;
use crate::pack::{Clock, Command};

/// Frames between the repeats of a step.
const REPEAT_FRAMES: u32 = 4;

pub struct HeldCommand {
    pub command: Command,
    pub key: DeviceKey,
    frames: u32,
}

impl HeldCommand {
    pub fn new(command: Command, key: DeviceKey) -> HeldCommand {
        HeldCommand { command, key, frames: 0 }
    }

    /// Counts a frame, and says whether the command acts again in it. In real time, winding is smooth.
    pub fn repeats(&mut self, clock: Clock) -> bool {
        self.frames = self.frames.saturating_add(1);
        let is_smooth = clock == Clock::RealTime && matches!(self.command, Command::Rewind | Command::Forward);
        is_smooth || self.frames >= REPEAT_DELAY && self.frames.is_multiple_of(REPEAT_FRAMES)
    }
}
