//! Finds the presses between one look at the browser's gamepads and the next.

use std::collections::{BTreeMap, BTreeSet};

use super::events::PadState;
use super::pad_layout::PadLayout;
use crate::app::{InputEvent, Pads, StickAxis};

#[derive(Default)]
pub struct Gamepads {
    pads: Pads<usize>,
    /// The layout of each pad that is plugged in, by its index.
    layouts: BTreeMap<usize, PadLayout>,
    /// The buttons that are down, each with its pad's index.
    pressed: BTreeSet<(usize, &'static str)>,
}

impl Gamepads {
    pub fn translate(&mut self, states: &[PadState]) -> Vec<InputEvent> {
        let mut pressed = BTreeSet::new();
        let mut events = Vec::new();
        let mut earlier_layouts = std::mem::take(&mut self.layouts);
        for state in states {
            let mut layout = earlier_layouts.remove(&state.index).unwrap_or_default();
            let reading = layout.read(state);
            self.layouts.insert(state.index, layout);
            pressed.extend(reading.pressed.into_iter().map(|name| (state.index, name)));
            events.extend(self.move_stick(state.index, reading.stick));
        }
        for unplugged in earlier_layouts.into_keys() {
            events.extend(self.move_stick(unplugged, [0.0, 0.0]));
        }
        for &(index, name) in self.pressed.symmetric_difference(&pressed) {
            events.extend(self.pads.button(index, name, pressed.contains(&(index, name))));
        }
        self.pressed = pressed;
        events
    }

    fn move_stick(&mut self, index: usize, [x, y]: [f32; 2]) -> Vec<InputEvent> {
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
        let held = || [PadState { index: 2, is_standard: true, pressed: vec![0, 10, 99], axes: vec![0.0, -1.0] }];
        assert_eq!(spelt(&pads.translate(&held())), "+PadUp +PadA");
        assert_eq!(spelt(&pads.translate(&held())), "");
        assert_eq!(spelt(&pads.translate(&[])), "-PadUp -PadA");
    }
}
