//! Converts the browser's gamepad state, which is polled in each frame, to presses and releases.
//!
//! A browser renumbers the buttons and axes of the gamepads that it knows into its standard layout. Any other gamepad
//! keeps its maker's numbers, and `PadLayout` has to guess what they mean.

use std::collections::{BTreeMap, BTreeSet};

use super::events::PadState;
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
            pressed.extend(layout.read_buttons(state).into_iter().map(|name| (state.index, name)));
            events.extend(self.move_stick(state.index, layout.stick(state)));
            self.layouts.insert(state.index, layout);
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

/// A gamepad with exactly this many axes has its D-pad on the last two, as Linux reports it.
const AXES_WITH_DPAD: usize = 8;
/// A hat switch is one axis that goes clockwise from up at -1, in eight steps to 1. At rest it is beyond 1.
const HAT_POSITIONS: [&[&str]; 8] = [
    &["PadUp"],
    &["PadUp", "PadRight"],
    &["PadRight"],
    &["PadRight", "PadDown"],
    &["PadDown"],
    &["PadDown", "PadLeft"],
    &["PadLeft"],
    &["PadLeft", "PadUp"],
];
const MIN_HAT_REST: f32 = 1.1;
const MAX_AXIS_REST: f32 = 0.3;

/// What is known of one gamepad's axes. An unknown gamepad's axis is used only after it has been seen at rest, because
/// a trigger or pedal rests at -1 and would hold a direction.
#[derive(Default)]
struct PadLayout {
    centred_axes: BTreeSet<usize>,
    hat_axes: BTreeSet<usize>,
}

impl PadLayout {
    /// Learns what it can from `state`, and returns the buttons that are down, by the names that rulesets bind.
    fn read_buttons(&mut self, state: &PadState) -> Vec<&'static str> {
        let name_of = if state.is_standard { standard_button } else { unknown_button };
        let mut pressed: Vec<_> = state.pressed.iter().copied().filter_map(name_of).collect();
        if !state.is_standard {
            self.learn_axes(&state.axes);
            pressed.extend(self.dpad(state));
        }
        pressed
    }

    /// The left stick, from -1 to 1, rightwards and downwards.
    fn stick(&self, state: &PadState) -> [f32; 2] {
        [self.axis(state, 0), self.axis(state, 1)]
    }

    fn learn_axes(&mut self, axes: &[f32]) {
        for (index, &value) in axes.iter().enumerate() {
            if value > MIN_HAT_REST {
                self.hat_axes.insert(index);
            } else if value.abs() < MAX_AXIS_REST {
                self.centred_axes.insert(index);
            }
        }
    }

    fn axis(&self, state: &PadState, index: usize) -> f32 {
        let is_usable = state.is_standard || self.centred_axes.contains(&index) && !self.hat_axes.contains(&index);
        if is_usable { state.axes.get(index).copied().unwrap_or_default() } else { 0.0 }
    }

    fn dpad(&self, state: &PadState) -> Vec<&'static str> {
        let mut pressed = Vec::new();
        for value in self.hat_axes.iter().filter_map(|&index| state.axes.get(index)) {
            let position = ((value + 1.0) * 3.5).round() as usize;
            pressed.extend(HAT_POSITIONS.get(position).copied().unwrap_or_default());
        }
        if state.axes.len() == AXES_WITH_DPAD {
            for (index, negative, positive) in [(6, "PadLeft", "PadRight"), (7, "PadUp", "PadDown")] {
                let value = self.axis(state, index);
                if value.abs() > 0.5 {
                    pressed.push(if value > 0.0 { positive } else { negative });
                }
            }
        }
        pressed
    }
}

fn standard_button(number: usize) -> Option<&'static str> {
    Some(match number {
        0 => "PadA",
        1 => "PadB",
        2 => "PadX",
        3 => "PadY",
        4 | 6 => "PadL",
        5 | 7 => "PadR",
        8 => "PadSelect",
        9 => "PadStart",
        12 => "PadUp",
        13 => "PadDown",
        14 => "PadLeft",
        15 => "PadRight",
        _ => return None,
    })
}

/// Guesses a button of an unknown gamepad. Most makers begin with the face and shoulder buttons, and put Select and
/// Start at 6 and 7 or at 8 and 9. Directions are not guessed: a wrong Start only pauses, but a wrong direction moves.
fn unknown_button(number: usize) -> Option<&'static str> {
    match number {
        0..=5 => standard_button(number),
        6 | 8 => Some("PadSelect"),
        7 | 9 => Some("PadStart"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::format_events;

    #[test]
    fn unplugging_a_pad_releases_everything() {
        let mut pads = Gamepads::default();
        let held = || [PadState { index: 2, is_standard: true, pressed: vec![0, 10, 99], axes: vec![0.0, -1.0] }];
        assert_eq!(format_events(&pads.translate(&held())), "+PadUp +PadA");
        assert_eq!(format_events(&pads.translate(&held())), "");
        assert_eq!(format_events(&pads.translate(&[])), "-PadUp -PadA");
    }

    fn read(layout: &mut PadLayout, pressed: &[usize], axes: &[f32]) -> (String, [f32; 2]) {
        let state = PadState { index: 0, is_standard: false, pressed: pressed.to_vec(), axes: axes.to_vec() };
        (layout.read_buttons(&state).join(" "), layout.stick(&state))
    }

    #[test]
    fn an_unknown_pads_higher_buttons_neither_move_nor_rewind() {
        assert_eq!(read(&mut PadLayout::default(), &[0, 7, 12, 13, 14, 15], &[]).0, "PadA PadStart");
    }

    #[test]
    fn a_hat_switch_is_a_dpad() {
        let mut layout = PadLayout::default();
        for (hat, expected) in [
            (0.0, ""),
            (1.2857, ""),
            (-1.0, "PadUp"),
            (-0.4286, "PadRight"),
            (0.1429, "PadDown"),
            (1.0, "PadLeft PadUp"),
            (3.2857, ""),
        ] {
            assert_eq!(read(&mut layout, &[], &[0.0, 0.0, 0.0, -1.0, -1.0, 0.0, 0.0, 0.0, 0.0, hat]).0, expected);
        }
    }

    #[test]
    fn the_last_two_of_eight_axes_are_a_dpad() {
        let mut layout = PadLayout::default();
        for (x, y, expected) in [(0.0, 0.0, ""), (-1.0, 0.0, "PadLeft"), (1.0, 1.0, "PadRight PadDown")] {
            assert_eq!(read(&mut layout, &[], &[0.0, 0.0, -1.0, 0.0, 0.0, -1.0, x, y]).0, expected);
        }
    }

    #[test]
    fn an_axis_that_never_rests_in_the_middle_holds_no_direction() {
        let mut layout = PadLayout::default();
        assert_eq!(read(&mut layout, &[], &[-1.0; 8]), (String::new(), [0.0, 0.0]));
        read(&mut layout, &[], &[0.0, -1.0]);
        assert_eq!(read(&mut layout, &[], &[1.0, -1.0]).1, [1.0, 0.0]);
    }
}
