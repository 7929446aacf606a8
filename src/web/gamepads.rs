//! Finds the presses between one look at the browser's gamepads and the next.

use std::collections::BTreeSet;

use super::events::PadState;
use crate::app::{InputEvent, Pads, StickAxis};

/// In the browsers' standard layout.
const NAMES: [&str; 16] = [
    "PadA",
    "PadB",
    "PadX",
    "PadY",
    "PadL",
    "PadR",
    "PadL",
    "PadR",
    "PadSelect",
    "PadStart",
    "",
    "",
    "PadUp",
    "PadDown",
    "PadLeft",
    "PadRight",
];

#[derive(Default)]
pub struct Gamepads {
    pads: Pads<usize>,
    plugged_in: BTreeSet<usize>,
    /// Each with its pad's index.
    pressed: BTreeSet<(usize, &'static str)>,
}

impl Gamepads {
    pub fn translate(&mut self, states: &[PadState]) -> Vec<InputEvent> {
        let mut pressed = BTreeSet::new();
        let mut events = Vec::new();
        for state in states {
            pressed.extend(state.pressed.iter().filter_map(|&button| Some((state.index, *NAMES.get(button)?))));
            events.extend(self.move_stick(state.index, state.x, state.y));
        }
        let before = std::mem::replace(&mut self.plugged_in, states.iter().map(|state| state.index).collect());
        for gone in &before - &self.plugged_in {
            events.extend(self.move_stick(gone, 0.0, 0.0));
        }
        for &(index, name) in self.pressed.symmetric_difference(&pressed) {
            events.extend(self.pads.button(index, name, pressed.contains(&(index, name))));
        }
        self.pressed = pressed;
        events
    }

    fn move_stick(&mut self, index: usize, x: f32, y: f32) -> Vec<InputEvent> {
        [self.pads.stick(index, StickAxis::Rightwards, x), self.pads.stick(index, StickAxis::Upwards, -y)].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::spelt;

    #[test]
    fn a_pad_that_is_pulled_out_lets_go_of_everything() {
        let mut pads = Gamepads::default();
        let held = || [PadState { index: 2, pressed: vec![0, 10, 99], x: 0.0, y: -1.0 }];
        assert_eq!(spelt(&pads.translate(&held())), "+PadUp +PadA");
        assert_eq!(spelt(&pads.translate(&held())), "");
        assert_eq!(spelt(&pads.translate(&[])), "-PadUp -PadA");
    }
}
