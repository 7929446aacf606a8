//! What a host tells the app of the player.

use crate::pack::Key;

#[derive(Clone, Debug)]
pub enum InputEvent {
    Press(DeviceKey),
    /// The system's own repeat of a key that is held.
    Repeat(DeviceKey),
    Release(DeviceKey),
    /// At a point in the draw list's pixels.
    Click((i32, i32)),
    Focus(bool),
}

/// A key of the keyboard, or a button of one of the gamepads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceKey {
    pub key: Key,
    /// Counted from 0, in the order in which the pads were first used.
    pub pad: Option<usize>,
}
