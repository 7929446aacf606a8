//! Describes the on-screen controls that replace keys on a touch screen. Each control sends a key.

use super::event::DeviceKey;
use crate::pack::{Gesture, Key};
use crate::world::Way;

#[derive(Clone, Debug, PartialEq)]
pub struct TouchControls {
    pub surface: TouchSurface,
    /// The key for each direction, used by swipes and the on-screen D-pad.
    pub ways: Vec<(Way, DeviceKey)>,
    /// The actions that point at a cell, such as dig and flag. A tap on the board uses the selected one.
    pub tools: Vec<TouchTool>,
    /// The actions that have no direction and do not point at a cell.
    pub actions: Vec<TouchButton>,
    pub commands: Vec<TouchButton>,
}

/// What is on screen, which decides what a swipe or a tap means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchSurface {
    Menu,
    /// A game that is not taking actions at the moment, such as a paused one.
    InactiveGame,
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
    pub fn for_menu() -> TouchControls {
        TouchControls {
            surface: TouchSurface::Menu,
            ways: Way::STRAIGHT.into_iter().filter_map(|way| Some((way, key_named(way.name())?))).collect(),
            tools: Vec::new(),
            actions: [("OK", "Enter"), ("Back", "Escape")].into_iter().filter_map(TouchButton::for_key).collect(),
            commands: Vec::new(),
        }
    }
}
