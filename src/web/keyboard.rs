//! Turns a browser's key events into the app's.

use std::collections::BTreeMap;

use super::events::Stroke;
use crate::app::{DeviceKey, InputEvent};
use crate::pack::Key;

#[derive(Default)]
pub struct Keyboard {
    /// By place, and as the app knows them, since Shift can change a key's name before it comes up.
    down: BTreeMap<String, DeviceKey>,
}

impl Keyboard {
    pub fn translate(&mut self, stroke: &Stroke) -> Vec<InputEvent> {
        if !stroke.is_down {
            return Vec::from_iter(self.down.remove(&stroke.code).map(InputEvent::Release));
        }
        // Ctrl with Alt is how Windows reports AltGr.
        let is_shortcut = stroke.control && !stroke.alt && stroke.key != "Control";
        let mut events = Vec::new();
        if stroke.is_repeat {
            events.extend(self.down.get(&stroke.code).cloned().map(InputEvent::Repeat));
        } else if let Some(key) = key_of(stroke).filter(|_| !belongs_to_the_browser(stroke)) {
            self.down.insert(stroke.code.clone(), key.clone());
            events.push(if is_shortcut { InputEvent::Shortcut(key) } else { InputEvent::Press(key) });
        }
        if stroke.key.chars().count() == 1 && !is_shortcut && !stroke.meta {
            events.push(InputEvent::Text(stroke.key.clone()));
        }
        events
    }

    pub fn lose_focus(&mut self) {
        self.down.clear();
    }
}

/// What was typed into the page's dialog, as if it had been typed into the picture.
pub fn keys_of_answer(text: Option<String>) -> Vec<InputEvent> {
    let last = Key::named(if text.is_some() { "Enter" } else { "Escape" }).map(|key| DeviceKey::on_us_keyboard(&key));
    let mut events = Vec::from_iter(text.map(InputEvent::Text));
    if let Ok(key) = last {
        events.extend([InputEvent::Press(key.clone()), InputEvent::Release(key)]);
    }
    events
}

/// Its letter or name in the player's layout. In a layout without Latin letters, its place stands in.
fn key_of(stroke: &Stroke) -> Option<DeviceKey> {
    let place = Key::named(&stroke.code).ok().filter(|key| key.is_place() || key.is_keypad());
    let name = if stroke.key == " " { "Space" } else { stroke.key.trim_start_matches("Arrow") };
    let typed = Key::named(name).ok().filter(|_| name.is_ascii());
    let key = typed.or_else(|| place.as_ref().map(Key::on_us_keyboard))?;
    Some(DeviceKey { key, place, pad: None })
}

/// As Alt+Left does. With Alt some layouts type signs, such as `[` on a German Mac.
fn belongs_to_the_browser(stroke: &Stroke) -> bool {
    let is_a_sign = stroke.key.len() == 1 && stroke.key.starts_with(|c: char| c.is_ascii_punctuation());
    let is_quitting = stroke.control && stroke.key.eq_ignore_ascii_case("q");
    stroke.meta || is_quitting || stroke.alt && stroke.key != "Alt" && !is_a_sign
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::spelt;

    fn down(code: &str, key: &str) -> Stroke {
        Stroke { code: code.to_owned(), key: key.to_owned(), is_down: true, ..Stroke::default() }
    }

    #[test]
    fn a_key_has_its_letter_unless_the_browser_takes_it() {
        for (stroke, expected) in [
            (down("ArrowLeft", "ArrowLeft"), "+Left"),
            (down("Space", " "), r#"+Space Text(" ")"#),
            (down("KeyW", "z"), r#"+Z Text("z")"#),
            (down("KeyW", "ц"), r#"+W Text("ц")"#),
            (down("Numpad5", "Clear"), "+Numpad5"),
            (Stroke { alt: true, ..down("Digit5", "[") }, r#"+[ Text("[")"#),
            (Stroke { alt: true, ..down("ArrowLeft", "ArrowLeft") }, ""),
            (Stroke { meta: true, ..down("KeyR", "r") }, ""),
            (Stroke { control: true, ..down("KeyR", "r") }, "^R"),
            (Stroke { is_repeat: true, ..down("Escape", "Escape") }, ""),
        ] {
            assert_eq!(spelt(&Keyboard::default().translate(&stroke)), expected);
        }
    }

    #[test]
    fn a_key_comes_up_under_the_name_that_it_went_down_with() {
        let mut keyboard = Keyboard::default();
        keyboard.translate(&down("Equal", "="));
        assert_eq!(spelt(&keyboard.translate(&Stroke { is_down: false, ..down("Equal", "+") })), "-=");
    }
}
