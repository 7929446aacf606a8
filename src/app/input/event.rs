//! The input events that a host sends to the app.

use std::path::PathBuf;

use crate::pack::Key;

/// A second click within this many frames of the first is part of a double click.
pub const DOUBLE_CLICK_FRAMES: u32 = 30;

#[derive(Clone, Debug)]
pub enum InputEvent {
    Press(DeviceKey),
    /// The system's auto-repeat of a held key.
    Repeat(DeviceKey),
    /// A key that went down while Ctrl was held.
    Shortcut(DeviceKey),
    Release(DeviceKey),
    /// The mouse moved to this point in interface pixels, or left the window (`None`).
    MouseMove(Option<(i32, i32)>),
    /// A mouse button went down at this point in interface pixels. A `Release` follows when it comes up.
    MouseDown(DeviceKey, (i32, i32)),
    /// The mouse wheel turned by this many notches. Positive is away from the player.
    Wheel(i32),
    /// A finger dragged a menu, the help or a game's log by this many interface pixels, or a flicked menu moved on by
    /// itself. A positive distance moves the content up, to show what is further down.
    Scroll(i32),
    /// The player tapped the touch button that zooms out to a game's whole board. No key does that in one press.
    ShowWholeBoard,
    /// The text that a key typed in the player's layout. It follows that key's `Press` or `Repeat`.
    Text(String),
    Focus(bool),
    /// A file that was dropped on the window.
    Drop(PathBuf),
}

/// What the player has used last. Hints name only this device, and a touch screen gets larger targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    /// A keyboard or a mouse.
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// A key of the keyboard, or a button of the mouse or of one of the gamepads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceKey {
    /// The key's letter in the player's layout, or its name, such as `Enter`.
    pub key: Key,
    /// The physical key, such as `KeyW` or `Numpad7`. Only character keys and keypad keys have one.
    pub physical: Option<Key>,
    /// The gamepad's number, from 0, in the order in which the gamepads were first used.
    pub pad: Option<usize>,
}

impl DeviceKey {
    pub fn from_pad(key: Key, pad: usize) -> DeviceKey {
        DeviceKey { key, physical: None, pad: Some(pad) }
    }

    pub fn from_mouse(key: Key) -> DeviceKey {
        DeviceKey { key, physical: None, pad: None }
    }

    /// The press that a US keyboard sends for `key`, which may be a letter (`W`) or a position (`KeyW`).
    pub fn on_us_keyboard(key: &Key) -> DeviceKey {
        let key = key.on_us_keyboard();
        DeviceKey { physical: key.physical_on_us_keyboard(), key, pad: None }
    }

    pub fn is_left_button(&self) -> bool {
        self.key.name() == "MouseLeft"
    }

    /// Whether `key` names this key, either by its letter or by its position.
    pub fn matches(&self, key: &Key) -> bool {
        self.key == *key || self.physical.as_ref() == Some(key)
    }
}
