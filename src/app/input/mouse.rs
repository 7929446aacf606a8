//! Names the mouse's buttons, and makes Ctrl+click the right button on a Mac.

use super::event::{DeviceKey, InputEvent};
use crate::pack::Key;

#[derive(Default)]
pub struct MouseButtons {
    /// Whether the latest press of the left button stood for the right one.
    left_acts_as_right: bool,
}

impl MouseButtons {
    /// Gives the button that goes down. `name` is one that rulesets bind, such as `MouseLeft`.
    pub fn press(&mut self, name: &str, is_mac_control_click: bool) -> Option<DeviceKey> {
        if name == "MouseLeft" {
            self.left_acts_as_right = is_mac_control_click;
        }
        self.key(name)
    }

    /// Gives the button that comes up, which is the one that went down even if Ctrl has changed since.
    pub fn release(&self, name: &str) -> Option<DeviceKey> {
        self.key(name)
    }

    fn key(&self, name: &str) -> Option<DeviceKey> {
        let name = if name == "MouseLeft" && self.left_acts_as_right { "MouseRight" } else { name };
        Key::named(name).ok().map(DeviceKey::of_mouse)
    }
}

/// In one event.
const MAX_NOTCHES: f64 = 8.0;

#[derive(Default)]
pub struct Wheel {
    /// The part of a notch that it has turned since its last whole one.
    rest: f64,
}

impl Wheel {
    pub fn turn(&mut self, notches: f64) -> Option<InputEvent> {
        self.rest += notches;
        let whole = self.rest.trunc();
        self.rest -= whole;
        if whole == 0.0 { None } else { Some(InputEvent::Wheel(whole.clamp(-MAX_NOTCHES, MAX_NOTCHES) as i32)) }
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
            assert_eq!(mouse.release(button), Some(device_key(expected)));
        }
    }

    #[test]
    fn another_button_does_not_disturb_a_control_click() {
        let mut mouse = MouseButtons::default();
        mouse.press("MouseLeft", true);
        mouse.press("MouseMiddle", false);
        assert_eq!(mouse.release("MouseLeft"), Some(device_key("MouseRight")));
    }
}
