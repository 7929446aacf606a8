//! Turns the system's key events into the app's.

use std::collections::HashMap;

use ggez::winit::event::KeyEvent;
use ggez::winit::keyboard::{Key as LogicalKey, ModifiersState, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use smol_str::SmolStr;

use crate::app::{DeviceKey, InputEvent};
use crate::pack::Key;

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    down: HashMap<PhysicalKey, Down>,
}

enum Down {
    /// As the app knows it, since Shift can change its name before it comes up.
    Told(DeviceKey),
    /// Its repeats are not passed on either.
    Ignored,
    /// X11 finds out which keys are down only when it handles the focus, so this may be a new press that is next in line.
    FoundWithTheFocus,
    /// Found so, and pressed at once. It was a tap if it comes up next, and a held key if it repeats.
    Doubtful { key: DeviceKey, press: InputEvent },
}

/// The parts of winit's key event, which a test cannot make.
pub struct Stroke {
    place: PhysicalKey,
    typed: LogicalKey,
    without_modifiers: LogicalKey,
    /// What it typed, with any dead key before it.
    text: Option<SmolStr>,
    is_down: bool,
    /// The key was already down when the window got the focus, or still down when it lost it.
    is_synthetic: bool,
}

impl Stroke {
    pub fn of(event: KeyEvent, is_synthetic: bool) -> Stroke {
        Stroke {
            place: event.physical_key,
            without_modifiers: event.key_without_modifiers(),
            typed: event.logical_key,
            text: event.text.as_deref().map(SmolStr::new),
            is_down: event.state.is_pressed(),
            is_synthetic,
        }
    }

    /// Its letter or name in the player's layout. In a layout without Latin letters, its place stands in.
    fn key(&self) -> Option<DeviceKey> {
        let place = match self.place {
            PhysicalKey::Code(code) => {
                Key::named(&format!("{code:?}")).ok().filter(|key| key.is_place() || key.is_keypad())
            }
            PhysicalKey::Unidentified(_) => None,
        };
        let key = match &self.typed {
            LogicalKey::Named(name) => {
                let named = Key::named(format!("{name:?}").trim_start_matches("Arrow"));
                named.ok().or_else(|| place.clone().filter(Key::is_keypad))?
            }
            LogicalKey::Character(text) if text.is_ascii() => Key::named(text).ok()?,
            _ => place.as_ref()?.on_us_keyboard(),
        };
        Some(DeviceKey { key, place, pad: None })
    }

    /// As `[` is with Option on a German Mac, or with Ctrl+Alt on Windows.
    fn is_another_character(&self) -> bool {
        match (&self.typed, &self.without_modifiers) {
            (LogicalKey::Character(typed), LogicalKey::Character(plain)) => {
                typed.is_ascii() && !typed.eq_ignore_ascii_case(plain)
            }
            _ => false,
        }
    }
}

impl Keyboard {
    pub fn translate(&mut self, stroke: &Stroke) -> Vec<InputEvent> {
        let mut events = self.key_events(stroke);
        // Ctrl with Alt is how Windows reports AltGr.
        let is_shortcut = self.modifiers.super_key() || self.modifiers.control_key() && !self.modifiers.alt_key();
        if let Some(text) = stroke.text.as_ref().filter(|_| stroke.is_down && !stroke.is_synthetic && !is_shortcut) {
            events.push(InputEvent::Text(text.to_string()));
        }
        events
    }

    fn key_events(&mut self, stroke: &Stroke) -> Vec<InputEvent> {
        let before = self.down.remove(&stroke.place);
        if !stroke.is_down {
            return match before {
                Some(Down::Told(key)) => vec![InputEvent::Release(key)],
                Some(Down::Doubtful { key, press }) => vec![press, InputEvent::Release(key)],
                _ => Vec::new(),
            };
        }
        let key = stroke.key().filter(|key| !self.belongs_to_the_desktop(stroke, &key.key));
        let (now, events) = match (before, key) {
            _ if stroke.is_synthetic => (Down::FoundWithTheFocus, Vec::new()),
            (None, Some(key)) => (Down::Told(key.clone()), vec![self.press(key)]),
            (Some(Down::Told(key)), _) => (Down::Told(key.clone()), vec![InputEvent::Repeat(key)]),
            (Some(Down::FoundWithTheFocus), Some(key)) => {
                (Down::Doubtful { press: self.press(key.clone()), key }, Vec::new())
            }
            _ => (Down::Ignored, Vec::new()),
        };
        self.down.insert(stroke.place, now);
        events
    }

    fn press(&self, key: DeviceKey) -> InputEvent {
        let is_shortcut = self.modifiers.control_key() && !self.modifiers.alt_key() && key.key.name() != "Control";
        if is_shortcut { InputEvent::Shortcut(key) } else { InputEvent::Press(key) }
    }

    /// To be called when no more events wait. A key that was found with the focus has then been down since before it.
    pub fn settle(&mut self) {
        for down in self.down.values_mut().filter(|down| matches!(down, Down::FoundWithTheFocus)) {
            *down = Down::Ignored;
        }
    }

    /// As Alt+Tab does.
    fn belongs_to_the_desktop(&self, stroke: &Stroke, key: &Key) -> bool {
        self.modifiers.super_key() || self.modifiers.alt_key() && key.name() != "Alt" && !stroke.is_another_character()
    }

    /// Not every system reports the keys that come up while another window has the focus.
    pub fn lose_focus(&mut self) {
        self.down.clear();
    }
}

#[cfg(test)]
mod tests {
    use ggez::winit::keyboard::KeyCode;

    use super::*;

    fn down(code: KeyCode, typed: &str, without_modifiers: &str) -> Stroke {
        Stroke {
            place: code.into(),
            typed: LogicalKey::Character(typed.into()),
            without_modifiers: LogicalKey::Character(without_modifiers.into()),
            text: None,
            is_down: true,
            is_synthetic: false,
        }
    }

    fn said(keyboard: &mut Keyboard, stroke: &Stroke) -> String {
        let (what, key) = match keyboard.translate(stroke).into_iter().next() {
            Some(InputEvent::Press(key)) => ("press", key),
            Some(InputEvent::Repeat(key)) => ("repeat", key),
            Some(InputEvent::Shortcut(key)) => ("shortcut", key),
            Some(InputEvent::Release(key)) => ("release", key),
            _ => return "nothing".to_owned(),
        };
        format!("{what} {} at {}", key.key.name(), key.place.as_ref().map_or("no place", Key::name))
    }

    #[test]
    fn a_key_has_its_letter_and_its_place_unless_the_desktop_takes_it() {
        let none = ModifiersState::empty();
        let (control, alt) = (ModifiersState::CONTROL, ModifiersState::ALT);
        for (modifiers, stroke, expected) in [
            (none, down(KeyCode::KeyW, "z", "z"), "press Z at KeyW"),
            (none, down(KeyCode::Numpad7, "7", "7"), "press 7 at Numpad7"),
            (none, down(KeyCode::KeyW, "ц", "ц"), "press W at KeyW"),
            (none, down(KeyCode::BracketLeft, "х", "х"), "press [ at BracketLeft"),
            (alt, down(KeyCode::Digit5, "[", "5"), "press [ at Digit5"),
            (control | alt, down(KeyCode::Digit8, "[", "8"), "press [ at Digit8"),
            (alt, down(KeyCode::KeyR, "r", "r"), "nothing"),
            (alt, down(KeyCode::KeyR, "®", "r"), "nothing"),
            (ModifiersState::SUPER, down(KeyCode::KeyR, "r", "r"), "nothing"),
            (control, down(KeyCode::KeyR, "r", "r"), "shortcut R at KeyR"),
        ] {
            assert_eq!(said(&mut Keyboard { modifiers, ..Keyboard::default() }, &stroke), expected);
        }
    }

    #[test]
    fn a_key_that_is_held_as_the_focus_returns_does_nothing_until_it_is_pressed_again() {
        let r = || down(KeyCode::KeyR, "r", "r");
        let up = || Stroke { is_down: false, ..r() };
        let mut keyboard = Keyboard::default();
        assert_eq!(said(&mut keyboard, &Stroke { is_synthetic: true, ..r() }), "nothing");
        keyboard.settle();
        assert_eq!(
            [r(), up(), r(), r()].map(|stroke| said(&mut keyboard, &stroke)),
            ["nothing", "nothing", "press R at KeyR", "repeat R at KeyR"]
        );
    }

    #[test]
    fn a_shortcut_right_after_the_focus_stays_one_if_control_comes_up_first() {
        let r = || down(KeyCode::KeyR, "r", "r");
        let mut keyboard = Keyboard { modifiers: ModifiersState::CONTROL, ..Keyboard::default() };
        keyboard.translate(&Stroke { is_synthetic: true, ..r() });
        keyboard.translate(&r());
        keyboard.modifiers = ModifiersState::empty();
        assert_eq!(said(&mut keyboard, &Stroke { is_down: false, ..r() }), "shortcut R at KeyR");
    }

    #[test]
    fn a_tap_right_after_the_focus_counts_but_repeats_do_not() {
        let r = || down(KeyCode::KeyR, "r", "r");
        for (presses, expected) in [(1, "press R at KeyR"), (2, "nothing")] {
            let mut keyboard = Keyboard::default();
            keyboard.translate(&Stroke { is_synthetic: true, ..r() });
            assert!((0..presses).all(|_| keyboard.translate(&r()).is_empty()));
            assert_eq!(said(&mut keyboard, &Stroke { is_down: false, ..r() }), expected);
        }
    }
}
