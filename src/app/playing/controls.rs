//! Turns keys going down and up into one input for each tick or turn.

use std::collections::VecDeque;

use crate::app::input::DeviceKey;
use crate::world::{Button, Input};

/// With more presses waiting than this, turns no longer wait for their glides.
const MOST_GLIDING_TURNS: usize = 2;
/// In real time.
const MOST_WAITING_PRESSES: usize = 8;
/// Frames before a held key starts to repeat.
pub const REPEAT_DELAY: u32 = 15;

#[derive(Default)]
pub struct Controls {
    /// Oldest first.
    held: Vec<(DeviceKey, Button)>,
    waiting: VecDeque<Button>,
    frames_held: u32,
}

impl Controls {
    pub fn press_for_turn(&mut self, key: DeviceKey, button: Button) {
        self.hold(key, button);
        self.waiting.push_back(button);
    }

    /// While the game stands still, only each player's latest press is kept for when it goes on.
    pub fn press_for_tick(&mut self, key: DeviceKey, button: Button, is_running: bool) {
        self.hold(key, button);
        self.waiting.retain(|waiting| is_running || waiting.player != button.player);
        if self.waiting.len() == MOST_WAITING_PRESSES {
            self.waiting.pop_front();
        }
        self.waiting.push_back(button);
    }

    fn hold(&mut self, key: DeviceKey, button: Button) {
        self.release(&key);
        self.held.push((key, button));
    }

    pub fn release(&mut self, key: &DeviceKey) {
        self.held.retain(|(held, _)| held != key);
        self.frames_held = 0;
    }

    pub fn count_frame(&mut self) {
        self.frames_held = self.frames_held.saturating_add(1);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_falling_behind(&self) -> bool {
        self.waiting.len() > MOST_GLIDING_TURNS
    }

    pub fn drop_waiting(&mut self) {
        self.waiting.clear();
    }

    /// A player's second press waits for the next tick, so that the game can tell which came last.
    pub fn next_tick(&mut self) -> Input {
        let mut input = Input::default();
        for &(_, button) in self.held.iter().filter(|(_, button)| !self.waiting.contains(button)) {
            input.hold(button);
        }
        self.waiting.retain(|&button| {
            let must_wait = !input.pressed_by(button.player).is_empty();
            if !must_wait {
                input.press(button);
            }
            must_wait
        });
        input
    }

    /// The next waiting press, or else the latest key that is still held.
    pub fn next_turn(&mut self) -> Option<Input> {
        let repeated = self.held.last().filter(|_| self.frames_held >= REPEAT_DELAY).map(|&(_, button)| button);
        let mut input = Input::default();
        input.press(self.waiting.pop_front().or(repeated)?);
        Some(input)
    }
}
