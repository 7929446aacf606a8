//! Converts a browser's key events to input events.

use std::collections::BTreeMap;

use super::events::BrowserKeyEvent;
use crate::app::{DeviceKey, InputEvent};
use crate::pack::Key;

#[derive(Default)]
pub struct WebKeyboard {
    /// Each held key as it was reported, by physical key. Shift can change a key's name before it is released.
    down: BTreeMap<String, DeviceKey>,
}

impl WebKeyboard {
    pub fn translate(&mut self, event: &BrowserKeyEvent) -> Vec<InputEvent> {
        if !event.is_down {
            return Vec::from_iter(self.down.remove(&event.code).map(InputEvent::Release));
        }
        // Ctrl with Alt is how Windows reports AltGr.
        let is_shortcut = event.control && !event.alt && event.key != "Control";
        let mut events = Vec::new();
        if event.is_repeat {
            events.extend(self.down.get(&event.code).cloned().map(InputEvent::Repeat));
        } else if let Some(key) = key_of(event)
            && !is_browser_shortcut(event)
        {
            self.down.insert(event.code.clone(), key.clone());
            events.push(if is_shortcut { InputEvent::Shortcut(key) } else { InputEvent::Press(key) });
        }
        if event.key.chars().count() == 1 && !is_shortcut && !event.meta {
            events.push(InputEvent::Text(event.key.clone()));
        }
        events
    }

    pub fn lose_focus(&mut self) {
        self.down.clear();
    }
}

/// The events that type a prompt's answer into the app and press Enter, or press Escape if the prompt was cancelled.
pub fn events_for_answer(text: Option<String>) -> Vec<InputEvent> {
    let last = Key::named(if text.is_some() { "Enter" } else { "Escape" }).map(|key| DeviceKey::on_us_keyboard(&key));
    let mut events = Vec::from_iter(text.map(InputEvent::Text));
    if let Ok(key) = last {
        events.extend([InputEvent::Press(key.clone()), InputEvent::Release(key)]);
    }
    events
}

/// The key, named by its letter in the user's layout. A layout without Latin letters uses the US letter.
fn key_of(event: &BrowserKeyEvent) -> Option<DeviceKey> {
    let physical = Key::named(&event.code).ok().filter(|key| key.is_physical() || key.is_keypad());
    let name = if event.key == " " { "Space" } else { event.key.trim_start_matches("Arrow") };
    let typed = if name.is_ascii() { Key::named(name).ok() } else { None };
    let key = typed.or_else(|| physical.as_ref().map(Key::on_us_keyboard))?;
    Some(DeviceKey { key, physical, pad: None })
}

/// Whether a press is a browser shortcut, such as Alt+Left. Alt with punctuation is not: that is `[` on a German Mac.
fn is_browser_shortcut(event: &BrowserKeyEvent) -> bool {
    let is_punctuation = event.key.len() == 1 && event.key.starts_with(|c: char| c.is_ascii_punctuation());
    let is_quitting = event.control && event.key.eq_ignore_ascii_case("q");
    event.meta || is_quitting || event.alt && event.key != "Alt" && !is_punctuation
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::format_events;

    fn down(code: &str, key: &str) -> BrowserKeyEvent {
        BrowserKeyEvent { code: code.to_owned(), key: key.to_owned(), is_down: true, ..BrowserKeyEvent::default() }
    }

    #[test]
    fn a_key_has_its_letter_unless_the_browser_takes_it() {
        for (event, expected) in [
            (down("ArrowLeft", "ArrowLeft"), "+Left"),
            (down("Space", " "), r#"+Space Text(" ")"#),
            (down("KeyW", "z"), r#"+Z Text("z")"#),
            (down("KeyW", "ц"), r#"+W Text("ц")"#),
            (down("Numpad5", "Clear"), "+Numpad5"),
            (BrowserKeyEvent { alt: true, ..down("Digit5", "[") }, r#"+[ Text("[")"#),
            (BrowserKeyEvent { alt: true, ..down("ArrowLeft", "ArrowLeft") }, ""),
            (BrowserKeyEvent { meta: true, ..down("KeyR", "r") }, ""),
            (BrowserKeyEvent { control: true, ..down("KeyR", "r") }, "^R"),
            (BrowserKeyEvent { is_repeat: true, ..down("Escape", "Escape") }, ""),
        ] {
            assert_eq!(format_events(&WebKeyboard::default().translate(&event)), expected);
        }
    }

    #[test]
    fn a_key_comes_up_under_the_name_that_it_went_down_with() {
        let mut keyboard = WebKeyboard::default();
        keyboard.translate(&down("Equal", "="));
        assert_eq!(format_events(&keyboard.translate(&BrowserKeyEvent { is_down: false, ..down("Equal", "+") })), "-=");
    }
}
