//! What a touch screen offers in place of keys and a mouse. Each control stands for a key.

use super::event::DeviceKey;
use crate::pack::{Gesture, Key};
use crate::world::Way;

#[derive(Clone, Debug, PartialEq)]
pub struct TouchControls {
    pub surface: TouchSurface,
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
pub enum TouchSurface {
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

impl TouchButton {
    /// Takes the button's label and the name of the key that it stands for.
    pub fn for_key((label, key_name): (&str, &str)) -> Option<TouchButton> {
        Some(TouchButton { label: label.to_owned(), key: key_named(key_name)? })
    }
}

fn key_named(name: &str) -> Option<DeviceKey> {
    Key::named(name).ok().map(|key| DeviceKey::on_us_keyboard(&key))
}

impl TouchControls {
    pub fn of_menu() -> TouchControls {
        TouchControls {
            surface: TouchSurface::Menu,
            ways: Way::STRAIGHT.into_iter().filter_map(|way| Some((way, key_named(way.name())?))).collect(),
            tools: Vec::new(),
            actions: [("OK", "Enter"), ("Back", "Escape")].into_iter().filter_map(TouchButton::for_key).collect(),
            commands: Vec::new(),
        }
    }
}
