//! Names the keys of the device in use, as a player would call them.

use crate::app::input::{InputDevice, KeyBindings};
use crate::pack::{Command, Key};
use crate::world::Button;

/// The key bindings as one device has them. A touch screen has no keys at all.
#[derive(Clone, Copy)]
pub struct KeyNames<'a> {
    pub bindings: &'a KeyBindings,
    pub device: InputDevice,
}

impl KeyNames<'_> {
    pub fn of_command(self, command: Command) -> Vec<String> {
        self.bindings.keys_of_command(command).iter().filter_map(|key| self.name(key)).collect()
    }

    pub fn of_button(self, button: Button) -> Vec<String> {
        self.bindings.keys_of_button(button).iter().filter_map(|key| self.name(key)).collect()
    }

    /// The main key of a command, or `None` if the device has none for it.
    pub fn first_of_command(self, command: Command) -> Option<String> {
        self.of_command(command).into_iter().next()
    }

    pub fn first_of_button(self, button: Button) -> Option<String> {
        self.of_button(button).into_iter().next()
    }

    /// One name for several keys that move something, such as "Arrows", "D-pad" or "W/A/S/D".
    pub fn group(self, names: &[String]) -> String {
        match self.device {
            _ if names.len() < 4 || !names.iter().all(|name| "←↑→↓".contains(name)) => names.join("/"),
            InputDevice::Pad => "D-pad".to_owned(),
            InputDevice::Keyboard | InputDevice::Touch => "Arrows".to_owned(),
        }
    }

    /// What is printed on a key, or `None` if the key belongs to another device.
    pub fn name(self, key: &Key) -> Option<String> {
        let name = key.to_string();
        let name = match self.device {
            InputDevice::Keyboard if !key.is_pad() => &name,
            InputDevice::Pad => name.strip_prefix("Pad")?,
            InputDevice::Keyboard | InputDevice::Touch => return None,
        };
        Some(match name {
            "Left" => "←".to_owned(),
            "Up" => "↑".to_owned(),
            "Right" => "→".to_owned(),
            "Down" => "↓".to_owned(),
            _ => name.replace("Numpad", "Num "),
        })
    }
}
