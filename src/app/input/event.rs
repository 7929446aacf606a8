//! What a host tells the app of the player.

use std::path::PathBuf;

use crate::pack::Key;

#[derive(Clone, Debug)]
pub enum InputEvent {
    Press(DeviceKey),
    /// The system's own repeat of a key that is held.
    Repeat(DeviceKey),
    /// A key that went down while Ctrl was held.
    Shortcut(DeviceKey),
    Release(DeviceKey),
    /// To a point in the draw list's pixels, or out of the window.
    MouseMove(Option<(i32, i32)>),
    /// At such a point. The button comes up with a `Release`.
    MouseDown(DeviceKey, (i32, i32)),
    /// So many notches of the mouse's wheel, away from the player.
    Wheel(i32),
    /// What a key has typed in the player's layout. It follows that key's `Press` or `Repeat`.
    Text(String),
    Focus(bool),
    /// A file that was dropped on the window.
    Drop(PathBuf),
}

/// A key of the keyboard, or a button of the mouse or of one of the gamepads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceKey {
    /// Its letter in the player's layout, or its name.
    pub key: Key,
    /// For a key that types a character or is on the keypad, its place on the keyboard.
    pub place: Option<Key>,
    /// Counted from 0, in the order in which the pads were first used.
    pub pad: Option<usize>,
}

impl DeviceKey {
    pub fn of_pad(key: Key, pad: usize) -> DeviceKey {
        DeviceKey { key, place: None, pad: Some(pad) }
    }

    pub fn of_mouse(key: Key) -> DeviceKey {
        DeviceKey { key, place: None, pad: None }
    }

    /// `key` may be a letter or a place.
    pub fn on_us_keyboard(key: &Key) -> DeviceKey {
        let key = key.on_us_keyboard();
        DeviceKey { place: key.place_on_us_keyboard(), key, pad: None }
    }

    pub fn is_left_button(&self) -> bool {
        self.key.name() == "MouseLeft"
    }

    /// By its letter or by its place.
    pub fn is(&self, key: &Key) -> bool {
        self.key == *key || self.place.as_ref() == Some(key)
    }
}
