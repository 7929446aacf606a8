//! Turns keys going down and up into one input for each tick or turn.

use std::collections::VecDeque;

use crate::app::game::state::REPEAT_DELAY_FRAMES;
use crate::app::input::DeviceKey;
use crate::world::{ActionId, Button, Cell, Input, Pointer};

/// With more presses waiting than this, turns no longer wait for their glides.
const MAX_GLIDING_TURNS: usize = 2;
/// A real-time game drops the oldest press when more than this many wait.
const MAX_WAITING_PRESSES: usize = 8;

#[derive(Clone, Copy)]
pub struct ButtonPress {
    pub button: Button,
    pub pointer: Option<Pointer>,
    /// Whether a button of the HUD made the press, which then counts only while such a button is enabled.
    is_from_hud: bool,
}

impl ButtonPress {
    pub fn of(button: Button) -> ButtonPress {
        ButtonPress { button, pointer: None, is_from_hud: false }
    }

    pub fn at(button: Button, pointer: Pointer) -> ButtonPress {
        ButtonPress { pointer: Some(pointer), ..ButtonPress::of(button) }
    }

    pub fn from_hud(button: Button) -> ButtonPress {
        ButtonPress { is_from_hud: true, ..ButtonPress::of(button) }
    }

    fn is_disabled(self, enabled: &[ActionId]) -> bool {
        self.is_from_hud && !enabled.contains(&self.button.action)
    }

    /// Extends this stroke by `next`, if that starts where this one ends. Returns whether it did.
    fn join(&mut self, next: ButtonPress) -> bool {
        let (Some(first), Some(second)) = (&mut self.pointer, next.pointer) else { return false };
        let are_strokes = first.from != first.cell && second.from != second.cell;
        let continues = are_strokes && self.button == next.button && first.cell == second.from;
        if continues {
            first.cell = second.cell;
        }
        continues
    }
}

/// A key that is down, and the press that it made.
struct HeldAction {
    key: DeviceKey,
    press: ButtonPress,
}

#[derive(Default)]
pub struct InputQueue {
    /// The keys that are down, oldest first.
    held: Vec<HeldAction>,
    waiting: VecDeque<ButtonPress>,
    frames_held: u32,
    /// Where the pointer was in the previous tick, if a button that points was down.
    previous_pointer: Option<Cell>,
}

impl InputQueue {
    pub fn press_for_turn(&mut self, press: ButtonPress) {
        self.waiting.push_back(press);
    }

    /// Queues a press in a real-time game. While the game is not running, only each player's latest press is kept.
    pub fn press_for_tick(&mut self, press: ButtonPress, is_running: bool) {
        self.waiting.retain(|waiting| is_running || waiting.button.player != press.button.player);
        if self.waiting.len() == MAX_WAITING_PRESSES {
            self.waiting.pop_front();
        }
        self.waiting.push_back(press);
    }

    /// Queues part of a paint stroke, joined to the previous part if possible: a mouse can cross many cells in one
    /// tick.
    pub fn paint_for_tick(&mut self, press: ButtonPress, is_running: bool) {
        if !self.waiting.back_mut().is_some_and(|latest| latest.join(press)) {
            self.press_for_tick(press, is_running);
        }
    }

    /// Notes that the key that made `press` is down.
    pub fn hold(&mut self, key: DeviceKey, press: ButtonPress) {
        self.release(&key);
        self.held.push(HeldAction { key, press });
    }

    pub fn release(&mut self, key: &DeviceKey) {
        self.held.retain(|held| held.key != *key);
        self.frames_held = 0;
    }

    pub fn holds_pointer(&self) -> bool {
        self.held.iter().any(|held| held.press.pointer.is_some())
    }

    /// Whether a press from one of the HUD's buttons is waiting or held.
    fn has_hud_press(&self) -> bool {
        self.waiting.iter().chain(self.held.iter().map(|held| &held.press)).any(|press| press.is_from_hud)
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

    /// Drops the waiting presses that come with a cell.
    pub fn drop_cells(&mut self) {
        self.waiting.retain(|press| press.pointer.is_none());
        self.previous_pointer = None;
    }

    /// Takes the input for a real-time tick. It has at most one press for each player, so the game sees their order.
    /// `find_enabled` returns the actions of the HUD's buttons that are enabled now.
    pub fn next_tick(&mut self, cursor: Cell, find_enabled: impl FnOnce() -> Vec<ActionId>) -> Input {
        let enabled = &if self.has_hud_press() { find_enabled() } else { Vec::new() };
        let mut input = Input::default();
        let is_waiting = |button| self.waiting.iter().any(|press| press.button == button);
        let held = self.held.iter().map(|held| held.press);
        for held in held.filter(|held| !is_waiting(held.button) && !held.is_disabled(enabled)) {
            input.hold(held.button);
            if held.pointer.is_some() {
                input.pointer = Some(Pointer { cell: cursor, from: self.previous_pointer.unwrap_or(cursor) });
            }
        }
        let mut pressed_at = None;
        self.waiting.retain(|press @ &ButtonPress { button, pointer, .. }| {
            let must_wait = !input.pressed_by(button.player).is_empty() || pressed_at.is_some() && pointer.is_some();
            if !must_wait && !press.is_disabled(enabled) {
                input.press(button);
                pressed_at = pressed_at.or(pointer);
            }
            must_wait
        });
        input.pointer = pressed_at.or(input.pointer);
        self.previous_pointer = input.pointer.map(|pointer| pointer.cell);
        input
    }

    /// Takes the input for a turn: the oldest waiting press, or else a repeat of the latest held key. Clicks do not
    /// repeat. `find_enabled` returns the actions of the HUD's buttons that are enabled now.
    pub fn next_turn(&mut self, find_enabled: impl FnOnce() -> Vec<ActionId>) -> Option<Input> {
        let enabled = &if self.has_hud_press() { find_enabled() } else { Vec::new() };
        while self.waiting.front().is_some_and(|press| press.is_disabled(enabled)) {
            self.waiting.pop_front();
        }
        let held = self.held.last().map(|held| held.press);
        let repeated = held.filter(|held| self.frames_held >= REPEAT_DELAY_FRAMES && held.pointer.is_none());
        let press = self.waiting.pop_front().or(repeated)?;
        let mut input = Input::pressing(press.button);
        input.pointer = press.pointer;
        Some(input)
    }
}
