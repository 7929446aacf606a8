//! What a touch screen offers in place of keys and a mouse. Each control stands for a key.

use super::input::DeviceKey;
use crate::pack::{Gesture, Key};
use crate::world::Way;

#[derive(Clone, Debug, PartialEq)]
pub struct TouchControls {
    pub surface: Surface,
    /// For swipes, and for a cross of buttons.
    pub ways: Vec<(Way, DeviceKey)>,
    /// The game's actions that point. A tap uses the one that is chosen.
    pub tools: Vec<TouchTool>,
    /// Its other actions.
    pub actions: Vec<TouchButton>,
    pub commands: Vec<TouchButton>,
}

/// What a finger on the picture meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Menu,
    /// A game that takes no actions just now.
    StillGame,
    Turns,
    RealTime,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TouchButton {
    pub label: String,
    pub key: DeviceKey,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TouchTool {
    pub button: TouchButton,
    pub gesture: Gesture,
}

impl TouchControls {
    pub fn of_menu() -> TouchControls {
        let key = |name: &str| Key::named(name).ok().map(|key| DeviceKey::on_us_keyboard(&key));
        let button = |(label, name): (&str, &str)| Some(TouchButton { label: label.to_owned(), key: key(name)? });
        TouchControls {
            surface: Surface::Menu,
            ways: Way::STRAIGHT.into_iter().filter_map(|way| Some((way, key(way.name())?))).collect(),
            tools: Vec::new(),
            actions: [("OK", "Enter"), ("Back", "Escape")].into_iter().filter_map(button).collect(),
            commands: Vec::new(),
        }
    }
}
