//! Turns keys going down and up into one input for each tick or turn.

use std::collections::VecDeque;

use crate::app::input::DeviceKey;
use crate::world::{Button, Cell, Input, Pointer};

/// With more presses waiting than this, turns no longer wait for their glides.
const MAX_GLIDING_TURNS: usize = 2;
/// In real time.
const MAX_WAITING_PRESSES: usize = 8;
/// Frames before a held key starts to repeat.
pub const REPEAT_DELAY: u32 = 15;

#[derive(Clone, Copy)]
pub struct ButtonPress {
    pub button: Button,
    pub pointer: Option<Pointer>,
}

impl ButtonPress {
    pub fn at(button: Button, pointer: Pointer) -> ButtonPress {
        ButtonPress { button, pointer: Some(pointer) }
    }

    /// Makes one stroke of two, if `next` goes on from where this one ends.
    fn join(&mut self, next: ButtonPress) -> bool {
        let (Some(first), Some(second)) = (&mut self.pointer, next.pointer) else { return false };
        let are_strokes = first.from != first.cell && second.from != second.cell;
        let goes_on = are_strokes && self.button == next.button && first.cell == second.from;
        if goes_on {
            first.cell = second.cell;
        }
        goes_on
    }
}

struct HeldKey {
    key: DeviceKey,
    button: Button,
    points: bool,
}

#[derive(Default)]
pub struct Controls {
    /// Oldest first.
    held: Vec<HeldKey>,
    waiting: VecDeque<ButtonPress>,
    frames_held: u32,
    /// Where a held button had the pointer in the tick before.
    resting: Option<Cell>,
}

impl Controls {
    pub fn press_for_turn(&mut self, press: ButtonPress) {
        self.waiting.push_back(press);
    }

    /// While the game stands still, only each player's latest press is kept for when it goes on.
    pub fn press_for_tick(&mut self, press: ButtonPress, is_running: bool) {
        self.waiting.retain(|waiting| is_running || waiting.button.player != press.button.player);
        if self.waiting.len() == MAX_WAITING_PRESSES {
            self.waiting.pop_front();
        }
        self.waiting.push_back(press);
    }

    /// A mouse can paint more cells than there are ticks.
    pub fn paint_for_tick(&mut self, press: ButtonPress, is_running: bool) {
        if !self.waiting.back_mut().is_some_and(|latest| latest.join(press)) {
            self.press_for_tick(press, is_running);
        }
    }

    /// `points` for the button of an action that comes with a cell.
    pub fn hold(&mut self, key: DeviceKey, button: Button, points: bool) {
        self.release(&key);
        self.held.push(HeldKey { key, button, points });
    }

    pub fn release(&mut self, key: &DeviceKey) {
        self.held.retain(|held| held.key != *key);
        self.frames_held = 0;
    }

    pub fn holds_pointer(&self) -> bool {
        self.held.iter().any(|held| held.points)
    }

    pub fn count_frame(&mut self) {
        self.frames_held = self.frames_held.saturating_add(1);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_falling_behind(&self) -> bool {
        self.waiting.len() > MAX_GLIDING_TURNS
    }

    pub fn drop_waiting(&mut self) {
        self.waiting.clear();
    }

    pub fn forget_cells(&mut self) {
        self.waiting.retain(|press| press.pointer.is_none());
        self.resting = None;
    }

    /// A player's second press waits for the next tick, so that the game can tell which came last.
    pub fn next_tick(&mut self, cursor: Cell) -> Input {
        let mut input = Input::default();
        let is_waiting = |button| self.waiting.iter().any(|press| press.button == button);
        for held in self.held.iter().filter(|held| !is_waiting(held.button)) {
            input.hold(held.button);
            if held.points {
                input.pointer = Some(Pointer { cell: cursor, from: self.resting.unwrap_or(cursor) });
            }
        }
        let mut pressed_at = None;
        self.waiting.retain(|&ButtonPress { button, pointer }| {
            let must_wait = !input.pressed_by(button.player).is_empty() || pressed_at.and(pointer).is_some();
            if !must_wait {
                input.press(button);
                pressed_at = pressed_at.or(pointer);
            }
            must_wait
        });
        input.pointer = pressed_at.or(input.pointer);
        self.resting = input.pointer.map(|pointer| pointer.cell);
        input
    }

    /// The next waiting press, or else the latest key that is still held. A click does not repeat.
    pub fn next_turn(&mut self) -> Option<Input> {
        let repeated = self.held.last().filter(|held| self.frames_held >= REPEAT_DELAY && !held.points);
        let repeated = repeated.map(|held| ButtonPress { button: held.button, pointer: None });
        let press = self.waiting.pop_front().or(repeated)?;
        let mut input = Input::default();
        input.press(press.button);
        input.pointer = press.pointer;
        Some(input)
    }
}
