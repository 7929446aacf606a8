//! Numbers gamepads by their first use, and makes buttons of their left sticks.

use super::event::{DeviceKey, InputEvent};
use crate::pack::Key;

/// The stick must come well back before it counts as let go, or a shaky thumb would tap over and over.
const PUSHED: f32 = 0.6;
const LET_GO: f32 = 0.4;

#[derive(Clone, Copy)]
pub enum StickAxis {
    Rightwards,
    Upwards,
}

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
    /// `name` is one that rulesets bind, such as `PadA`.
    pub fn button(&mut self, id: Id, name: &str, is_down: bool) -> Option<InputEvent> {
        let key = DeviceKey::of_pad(Key::named(name).ok()?, self.number(id));
        Some(if is_down { InputEvent::Press(key) } else { InputEvent::Release(key) })
    }

    /// `value` is from -1 to 1.
    pub fn stick(&mut self, id: Id, axis: StickAxis, value: f32) -> Vec<InputEvent> {
        let names = match axis {
            StickAxis::Rightwards => ["PadLeft", "PadRight"],
            StickAxis::Upwards => ["PadDown", "PadUp"],
        };
        // A resting stick's drift must not claim a player.
        if value.abs() < PUSHED && self.known.iter().all(|(known, _)| *known != id) {
            return Vec::new();
        }
        let pad = self.number(id);
        let side = names[usize::from(value > 0.0)];
        let old = self.known[pad].1[axis as usize];
        let threshold = if old == Some(side) { LET_GO } else { PUSHED };
        let new = if value.abs() >= threshold { Some(side) } else { None };
        self.known[pad].1[axis as usize] = new;
        let changes = [(old, false), (new, true)].into_iter().filter(|_| old != new);
        changes.filter_map(|(name, is_down)| self.button(id, name?, is_down)).collect()
    }

    fn number(&mut self, id: Id) -> usize {
        self.known.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.known.push((id, [None; 2]));
            self.known.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::spelt;

    #[test]
    fn a_stick_presses_once_and_lets_go_near_the_middle() {
        let mut pads = Pads::default();
        let values = [0.2, 0.7, 0.5, 0.9, -0.8, -0.1];
        let events: Vec<_> =
            values.into_iter().flat_map(|value| pads.stick('a', StickAxis::Rightwards, value)).collect();
        assert_eq!(spelt(&events), "+PadRight -PadRight +PadLeft -PadLeft");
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
