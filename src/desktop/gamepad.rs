//! Gives gamepad buttons and the left stick the names that rulesets bind.

use ggez::input::gamepad::gilrs::{Axis, Button, EventType};

use crate::app::{DeviceKey, InputEvent};
use crate::pack::Key;

/// The stick must come well back before it counts as let go, or a shaky thumb would tap over and over.
const PUSHED: f32 = 0.6;
const LET_GO: f32 = 0.4;

pub struct Pads<Id> {
    /// Each pad in the order of first use, with the way that its stick is pushed on each axis.
    known: Vec<(Id, [Option<&'static str>; 2])>,
}

impl<Id> Default for Pads<Id> {
    fn default() -> Self {
        Pads { known: Vec::new() }
    }
}

impl<Id: PartialEq + Copy> Pads<Id> {
    pub fn translate(&mut self, id: Id, event: EventType) -> Vec<InputEvent> {
        match event {
            EventType::ButtonPressed(button, _) => Vec::from_iter(self.button(id, button).map(InputEvent::Press)),
            EventType::ButtonReleased(button, _) => Vec::from_iter(self.button(id, button).map(InputEvent::Release)),
            EventType::AxisChanged(axis, value, _) => {
                let event = |(key, is_down)| if is_down { InputEvent::Press(key) } else { InputEvent::Release(key) };
                self.stick(id, axis, value).into_iter().map(event).collect()
            }
            _ => Vec::new(),
        }
    }

    fn number(&mut self, id: Id) -> usize {
        self.known.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.known.push((id, [None; 2]));
            self.known.len() - 1
        })
    }

    fn button(&mut self, id: Id, button: Button) -> Option<DeviceKey> {
        let name = match button {
            Button::DPadLeft => "PadLeft",
            Button::DPadRight => "PadRight",
            Button::DPadUp => "PadUp",
            Button::DPadDown => "PadDown",
            Button::South => "PadA",
            Button::East => "PadB",
            Button::West => "PadX",
            Button::North => "PadY",
            Button::LeftTrigger | Button::LeftTrigger2 => "PadL",
            Button::RightTrigger | Button::RightTrigger2 => "PadR",
            Button::Start => "PadStart",
            Button::Select => "PadSelect",
            _ => return None,
        };
        Some(DeviceKey::of_pad(Key::named(name).ok()?, self.number(id)))
    }

    /// The directions that the move releases (`false`) and presses (`true`).
    fn stick(&mut self, id: Id, axis: Axis, value: f32) -> Vec<(DeviceKey, bool)> {
        let (axis, names) = match axis {
            Axis::LeftStickX => (0, ["PadLeft", "PadRight"]),
            Axis::LeftStickY => (1, ["PadDown", "PadUp"]),
            _ => return Vec::new(),
        };
        // A resting stick's drift must not claim a player.
        if value.abs() < PUSHED && self.known.iter().all(|(known, _)| *known != id) {
            return Vec::new();
        }
        let pad = self.number(id);
        let side = names[usize::from(value > 0.0)];
        let old = self.known[pad].1[axis];
        let threshold = if old == Some(side) { LET_GO } else { PUSHED };
        let new = if value.abs() >= threshold { Some(side) } else { None };
        self.known[pad].1[axis] = new;
        let changes = [(old, false), (new, true)].into_iter().filter(|_| old != new);
        changes.filter_map(|(name, is_down)| Some((DeviceKey::of_pad(Key::named(name?).ok()?, pad), is_down))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_presses_once_and_lets_go_near_the_middle() {
        let mut pads = Pads::default();
        let keys =
            [0.2, 0.7, 0.5, 0.9, -0.8, -0.1].into_iter().flat_map(|value| pads.stick('a', Axis::LeftStickX, value));
        let words: Vec<String> =
            keys.map(|(key, is_down)| format!("{}{}", if is_down { '+' } else { '-' }, key.key)).collect();
        assert_eq!(words, ["+PadRight", "-PadRight", "+PadLeft", "-PadLeft"]);
    }

    #[test]
    fn pads_are_numbered_by_first_use() {
        let mut pads = Pads::default();
        pads.stick('a', Axis::LeftStickY, 0.1);
        let numbers = ['b', 'a', 'b'].map(|id| pads.button(id, Button::South).unwrap().pad);
        assert_eq!(numbers, [Some(0), Some(1), Some(0)]);
    }
}
