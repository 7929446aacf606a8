//! Names the keys of the device in use, as a player would call them. Every screen uses these names.

use std::fmt;

use crate::app::input::{InputDevice, KeyBindings};
use crate::pack::{Command, Key};
use crate::world::{Button, Way};

/// The key bindings as one device has them. A touch screen has no keys at all.
#[derive(Clone, Copy)]
pub struct KeyNames<'a> {
    pub bindings: &'a KeyBindings,
    pub device: InputDevice,
}

impl KeyNames<'_> {
    pub fn of_command(self, command: Command) -> Vec<String> {
        self.bindings.keys_of_command(command).iter().filter_map(|key| key_name(key, self.device)).collect()
    }

    pub fn of_button(self, button: Button) -> Vec<String> {
        self.bindings.keys_of_button(button).iter().filter_map(|key| key_name(key, self.device)).collect()
    }

    /// The name of a command's main key, or `None` if the device has none for it.
    pub fn first_of_command(self, command: Command) -> Option<String> {
        self.of_command(command).into_iter().next()
    }

    pub fn first_of_button(self, button: Button) -> Option<String> {
        self.of_button(button).into_iter().next()
    }

    pub fn main_key_of_command(self, command: Command) -> Option<Key> {
        self.bindings.keys_of_command(command).into_iter().find(|key| key_name(key, self.device).is_some())
    }

    pub fn main_key_of_button(self, button: Button) -> Option<Key> {
        self.bindings.keys_of_button(button).into_iter().find(|key| key_name(key, self.device).is_some())
    }
}

/// Keys that a hint names together. It is displayed as "Arrows", "D-pad" or as in "W/A/S/D".
pub enum KeyGroup {
    Arrows,
    DPad,
    Listed(Vec<String>),
}

impl KeyGroup {
    /// Groups those of `keys` that `device` has. Returns `None` if it has none of them.
    pub fn of(keys: &[Key], device: InputDevice) -> Option<KeyGroup> {
        let (keys, names): (Vec<_>, Vec<_>) = keys.iter().filter_map(|key| Some((key, key_name(key, device)?))).unzip();
        let are_all_arrows = keys.len() == Way::STRAIGHT.len() && keys.iter().all(|key| arrow_on(key).is_some());
        match device {
            _ if names.is_empty() => None,
            _ if !are_all_arrows => Some(KeyGroup::Listed(names)),
            InputDevice::Pad => Some(KeyGroup::DPad),
            InputDevice::Keyboard | InputDevice::Touch => Some(KeyGroup::Arrows),
        }
    }

    /// Like `of`, for keys that are written as in a ruleset and separated by spaces, such as `"Up PadUp"`.
    pub fn named(names: &str, device: InputDevice) -> Option<KeyGroup> {
        KeyGroup::of(&Vec::from_iter(names.split(' ').filter_map(|name| Key::named(name).ok())), device)
    }
}

impl fmt::Display for KeyGroup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            KeyGroup::Arrows => f.write_str("Arrows"),
            KeyGroup::DPad => f.write_str("D-pad"),
            KeyGroup::Listed(names) => f.write_str(&names.join("/")),
        }
    }
}

/// What is printed on a key, or `None` if the key belongs to another device.
pub fn key_name(key: &Key, device: InputDevice) -> Option<String> {
    // A sign is shown as itself, because its key cap sets it apart from the words around it.
    let name = if key.name().len() == 1 { key.name().to_owned() } else { key.to_string() };
    let name = match device {
        InputDevice::Keyboard if !key.is_pad() => &name,
        InputDevice::Pad => name.strip_prefix("Pad")?,
        InputDevice::Keyboard | InputDevice::Touch => return None,
    };
    Some(arrow_on(key).map_or_else(|| name.replace("Numpad", "Num "), str::to_owned))
}

fn arrow_on(key: &Key) -> Option<&'static str> {
    match key.name().trim_start_matches("Pad") {
        "Left" => Some("←"),
        "Up" => Some("↑"),
        "Right" => Some("→"),
        "Down" => Some("↓"),
        _ => None,
    }
}
