//! Converts a host's mouse buttons and wheel to input events.

use super::event::{DeviceKey, InputEvent};
use crate::pack::Key;

/// Converts mouse buttons to keys, and treats Ctrl+click on a Mac as a right click.
#[derive(Default)]
pub struct MouseButtons {
    /// Whether the latest press of the left button was a Ctrl+click on a Mac.
    left_acts_as_right: bool,
}

impl MouseButtons {
    /// Returns the key to report as pressed. `name` is the button's name in rulesets, such as `MouseLeft`.
    pub fn press(&mut self, name: &str, is_mac_control_click: bool) -> Option<DeviceKey> {
        if name == "MouseLeft" {
            self.left_acts_as_right = is_mac_control_click;
        }
        self.key(name)
    }

    /// The key that a button was last pressed as. Report this key on release, even if Ctrl has changed since.
    pub fn key(&self, name: &str) -> Option<DeviceKey> {
        let name = if name == "MouseLeft" && self.left_acts_as_right { "MouseRight" } else { name };
        Key::named(name).ok().map(DeviceKey::from_mouse)
    }
}

const MAX_NOTCHES_PER_EVENT: f64 = 8.0;

/// Adds up fractional scrolling, as from a touchpad, into whole notches of a mouse wheel.
#[derive(Default)]
pub struct Wheel {
    /// The fraction of a notch that has not been reported yet.
    remainder: f64,
}

impl Wheel {
    pub fn turn(&mut self, notches: f64) -> Option<InputEvent> {
        self.remainder += notches;
        let whole = self.remainder.trunc();
        self.remainder -= whole;
        let reported = whole.clamp(-MAX_NOTCHES_PER_EVENT, MAX_NOTCHES_PER_EVENT) as i32;
        if whole == 0.0 { None } else { Some(InputEvent::Wheel(reported)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::device_key;

    #[test]
    fn control_changes_only_the_left_button_and_a_release_matches_its_press() {
        let mut mouse = MouseButtons::default();
        for (button, has_control, expected) in [
            ("MouseLeft", true, "MouseRight"),
            ("MouseLeft", false, "MouseLeft"),
            ("MouseMiddle", true, "MouseMiddle"),
            ("MouseRight", true, "MouseRight"),
        ] {
            assert_eq!(mouse.press(button, has_control), Some(device_key(expected)));
            assert_eq!(mouse.key(button), Some(device_key(expected)));
        }
    }

    #[test]
    fn another_button_does_not_disturb_a_control_click() {
        let mut mouse = MouseButtons::default();
        mouse.press("MouseLeft", true);
        mouse.press("MouseMiddle", false);
        assert_eq!(mouse.key("MouseLeft"), Some(device_key("MouseRight")));
    }
}
