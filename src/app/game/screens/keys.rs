//! What a key does while one of a pack's screens shows.

use crate::app::game::input::KeyPress;
use crate::app::input::{InputDevice, KeyBindings};
use crate::pack::Command;

pub enum ScreenKey {
    Pass,
    /// Opens the pause menu, or leaves the game from its title.
    Menu,
    /// A command that works on every screen, such as muting the sound.
    Command(Command),
    Ignore,
}

impl ScreenKey {
    pub fn of(press: &KeyPress, bindings: &KeyBindings, device: InputDevice) -> ScreenKey {
        // These keys begin the system's shortcuts, such as Alt+Tab.
        if press.with_control || ["Alt", "Control"].contains(&press.key.key.name()) {
            return ScreenKey::Ignore;
        }
        match press.command(bindings).filter(|_| press.button(bindings).is_none()) {
            Some(Command::Menu) => ScreenKey::Menu,
            // The pause button is a touch screen's only way to the menu.
            Some(Command::Pause) if device == InputDevice::Touch => ScreenKey::Menu,
            Some(
                command @ (Command::Mute
                | Command::Quieter
                | Command::Louder
                | Command::MusicQuieter
                | Command::MusicLouder
                | Command::Fullscreen
                | Command::Quit),
            ) => ScreenKey::Command(command),
            _ => ScreenKey::Pass,
        }
    }
}

/// How a screen's prompt begins on this device.
pub fn passing_instruction(device: InputDevice) -> &'static str {
    match device {
        InputDevice::Keyboard => "Press any key",
        InputDevice::Pad => "Press any button",
        InputDevice::Touch => "Tap",
    }
}
