//! Numbers gamepads in order of first use, and makes their left sticks act as D-pads.

use super::event::{DeviceKey, InputEvent};
use crate::pack::Key;

/// A stick presses at this tilt, and releases below `RELEASE_TILT`. The gap stops a shaky thumb from tapping.
const PRESS_TILT: f32 = 0.6;
const RELEASE_TILT: f32 = 0.4;

#[derive(Clone, Copy)]
pub enum StickAxis {
    Rightwards,
    Upwards,
}

/// Converts gamepad buttons and sticks to input events. `Id` is the host's identifier for a gamepad.
pub struct Pads<Id> {
    /// Each gamepad in order of first use, with the direction that its stick presses on each `StickAxis`.
    gamepads: Vec<(Id, [Option<&'static str>; 2])>,
}

impl<Id> Default for Pads<Id> {
    fn default() -> Self {
        Pads { gamepads: Vec::new() }
    }
}

impl<Id: PartialEq + Copy> Pads<Id> {
    /// The event for a button. `name` is the button's name in rulesets, such as `PadA`.
    pub fn button(&mut self, id: Id, name: &str, is_down: bool) -> Option<InputEvent> {
        let key = DeviceKey::from_pad(Key::named(name).ok()?, self.number(id));
        Some(if is_down { InputEvent::Press(key) } else { InputEvent::Release(key) })
    }

    /// The presses and releases that result from moving the stick to `value`, from -1 to 1.
    pub fn stick(&mut self, id: Id, axis: StickAxis, value: f32) -> Vec<InputEvent> {
        let (negative, positive) = match axis {
            StickAxis::Rightwards => ("PadLeft", "PadRight"),
            StickAxis::Upwards => ("PadDown", "PadUp"),
        };
        // The drift of an unused gamepad's stick must not give that gamepad a number.
        if value.abs() < PRESS_TILT && self.gamepads.iter().all(|(other, _)| *other != id) {
            return Vec::new();
        }
        let pad = self.number(id);
        let side = if value > 0.0 { positive } else { negative };
        let old = self.gamepads[pad].1[axis as usize];
        let threshold = if old == Some(side) { RELEASE_TILT } else { PRESS_TILT };
        let new = if value.abs() >= threshold { Some(side) } else { None };
        self.gamepads[pad].1[axis as usize] = new;
        if old == new {
            return Vec::new();
        }
        [(old, false), (new, true)].into_iter().filter_map(|(name, is_down)| self.button(id, name?, is_down)).collect()
    }

    fn number(&mut self, id: Id) -> usize {
        self.gamepads.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.gamepads.push((id, [None; 2]));
            self.gamepads.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::format_events;

    #[test]
    fn a_stick_presses_once_and_releases_near_the_middle() {
        let mut pads = Pads::default();
        let values = [0.2, 0.7, 0.5, 0.9, -0.8, -0.1];
        let events: Vec<_> =
            values.into_iter().flat_map(|value| pads.stick('a', StickAxis::Rightwards, value)).collect();
        assert_eq!(format_events(&events), "+PadRight -PadRight +PadLeft -PadLeft");
    }

    #[test]
    fn pads_are_numbered_by_first_use() {
        let mut pads = Pads::default();
        pads.stick('a', StickAxis::Upwards, 0.1);
        let numbers = ['b', 'a', 'b'].map(|id| match pads.button(id, "PadA", true) {
            Some(InputEvent::Press(key)) => key.pad,
            _ => None,
        });
        assert_eq!(numbers, [Some(0), Some(1), Some(0)]);
    }
}
