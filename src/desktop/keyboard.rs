//! Converts winit's key events to input events.

use std::collections::HashMap;

use ggez::winit::event::KeyEvent;
use ggez::winit::keyboard::{Key as LogicalKey, ModifiersState, PhysicalKey};
use ggez::winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use smol_str::SmolStr;

use crate::app::{DeviceKey, InputEvent};
use crate::pack::Key;

pub struct DesktopKeyboard {
    pub modifiers: ModifiersState,
    down: HashMap<PhysicalKey, KeyState>,
    /// Whether the Super key is a Mac's Cmd, which gives shortcuts as Ctrl does. Elsewhere it belongs to the desktop.
    has_command_key: bool,
}

impl Default for DesktopKeyboard {
    fn default() -> DesktopKeyboard {
        let has_command_key = cfg!(target_os = "macos");
        DesktopKeyboard { modifiers: ModifiersState::empty(), down: HashMap::new(), has_command_key }
    }
}

enum KeyState {
    /// The press was sent to the app as this key. Shift can change a key's name before it is released.
    Reported(DeviceKey),
    /// The press was not sent to the app, so its repeats and its release are not sent either.
    Ignored,
    /// The key was already down when the window gained the focus. X11 checks that late, so the key's real press may
    /// still be in the event queue.
    DownAtFocus,
    /// The key was `DownAtFocus`, and a press followed at once. If a release comes next, it was a tap, and `press` is
    /// sent then. If a repeat comes next, it was held all along.
    TapOrHold { key: DeviceKey, press: InputEvent },
}

/// The parts of winit's `KeyEvent` that are needed here. Tests cannot construct a `KeyEvent` itself.
pub struct DesktopKeyEvent {
    physical: PhysicalKey,
    typed: LogicalKey,
    without_modifiers: LogicalKey,
    /// The text that the key typed, including the effect of a dead key before it.
    text: Option<SmolStr>,
    is_down: bool,
    /// The key was already down when the window got the focus, or still down when it lost it.
    is_synthetic: bool,
}

impl DesktopKeyEvent {
    pub fn new(event: KeyEvent, is_synthetic: bool) -> DesktopKeyEvent {
        DesktopKeyEvent {
            physical: event.physical_key,
            without_modifiers: event.key_without_modifiers(),
            typed: event.logical_key,
            text: event.text.as_deref().map(SmolStr::new),
            is_down: event.state.is_pressed(),
            is_synthetic,
        }
    }

    /// The key, named by its letter in the player's layout. A layout without Latin letters uses the US letter.
    fn key(&self) -> Option<DeviceKey> {
        let physical = match self.physical {
            PhysicalKey::Code(code) => {
                Key::named(&format!("{code:?}")).ok().filter(|key| key.is_physical() || key.is_keypad())
            }
            PhysicalKey::Unidentified(_) => None,
        };
        let key = match &self.typed {
            LogicalKey::Named(name) => {
                let named = Key::named(format!("{name:?}").trim_start_matches("Arrow"));
                named.ok().or_else(|| physical.clone().filter(Key::is_keypad))?
            }
            LogicalKey::Character(text) if text.is_ascii() => Key::named(text).ok()?,
            _ => physical.as_ref()?.on_us_keyboard(),
        };
        Some(DeviceKey { key, physical, pad: None })
    }

    /// Whether modifiers made the key type a different ASCII character, as Option+5 types `[` on a German Mac.
    fn types_other_character(&self) -> bool {
        match (&self.typed, &self.without_modifiers) {
            (LogicalKey::Character(typed), LogicalKey::Character(plain)) => {
                typed.is_ascii() && !typed.eq_ignore_ascii_case(plain)
            }
            _ => false,
        }
    }
}

impl DesktopKeyboard {
    pub fn translate(&mut self, input: &DesktopKeyEvent) -> Vec<InputEvent> {
        let mut events = self.key_events(input);
        // Ctrl with Alt is how Windows reports AltGr.
        let is_shortcut = self.modifiers.super_key() || self.modifiers.control_key() && !self.modifiers.alt_key();
        let is_typing = input.is_down && !input.is_synthetic && !is_shortcut;
        if is_typing && let Some(text) = &input.text {
            events.push(InputEvent::Text(text.to_string()));
        }
        events
    }

    fn key_events(&mut self, input: &DesktopKeyEvent) -> Vec<InputEvent> {
        let before = self.down.remove(&input.physical);
        if !input.is_down {
            return match before {
                Some(KeyState::Reported(key)) => vec![InputEvent::Release(key)],
                Some(KeyState::TapOrHold { key, press }) => vec![press, InputEvent::Release(key)],
                _ => Vec::new(),
            };
        }
        let key = input.key().filter(|key| !self.is_desktop_shortcut(input, &key.key));
        let (state, events) = match (before, key) {
            _ if input.is_synthetic => (KeyState::DownAtFocus, Vec::new()),
            (None, Some(key)) => (KeyState::Reported(key.clone()), vec![self.press(key)]),
            (Some(KeyState::Reported(key)), _) => (KeyState::Reported(key.clone()), vec![InputEvent::Repeat(key)]),
            (Some(KeyState::DownAtFocus), Some(key)) => {
                (KeyState::TapOrHold { press: self.press(key.clone()), key }, Vec::new())
            }
            _ => (KeyState::Ignored, Vec::new()),
        };
        self.down.insert(input.physical, state);
        events
    }

    fn press(&self, key: DeviceKey) -> InputEvent {
        let has_modifier = self.modifiers.control_key() || self.has_command_key && self.modifiers.super_key();
        let is_shortcut = has_modifier && !self.modifiers.alt_key() && key.key.name() != "Control";
        if is_shortcut { InputEvent::Shortcut(key) } else { InputEvent::Press(key) }
    }

    /// Call this when the event queue is empty. A key that is still `DownAtFocus` was held before the focus came.
    pub fn end_of_events(&mut self) {
        for down in self.down.values_mut().filter(|down| matches!(down, KeyState::DownAtFocus)) {
            *down = KeyState::Ignored;
        }
    }

    /// Whether a press is a shortcut of the desktop, such as Alt+Tab.
    fn is_desktop_shortcut(&self, input: &DesktopKeyEvent, key: &Key) -> bool {
        let is_super = self.modifiers.super_key() && (!self.has_command_key || self.modifiers.alt_key());
        is_super || self.modifiers.alt_key() && key.name() != "Alt" && !input.types_other_character()
    }

    /// Forgets the held keys, because not every system reports releases while another window has the focus.
    pub fn lose_focus(&mut self) {
        self.down.clear();
    }
}

#[cfg(test)]
mod tests {
    use ggez::winit::keyboard::KeyCode;

    use super::*;

    fn down(code: KeyCode, typed: &str, without_modifiers: &str) -> DesktopKeyEvent {
        DesktopKeyEvent {
            physical: code.into(),
            typed: LogicalKey::Character(typed.into()),
            without_modifiers: LogicalKey::Character(without_modifiers.into()),
            text: None,
            is_down: true,
            is_synthetic: false,
        }
    }

    fn first_event(keyboard: &mut DesktopKeyboard, input: &DesktopKeyEvent) -> String {
        let (kind, key) = match keyboard.translate(input).into_iter().next() {
            Some(InputEvent::Press(key)) => ("press", key),
            Some(InputEvent::Repeat(key)) => ("repeat", key),
            Some(InputEvent::Shortcut(key)) => ("shortcut", key),
            Some(InputEvent::Release(key)) => ("release", key),
            _ => return "nothing".to_owned(),
        };
        format!("{kind} {} at {}", key.key.name(), key.physical.as_ref().map_or("no position", Key::name))
    }

    #[test]
    fn a_key_has_its_letter_and_its_position_unless_the_desktop_takes_it() {
        let none = ModifiersState::empty();
        let (control, alt) = (ModifiersState::CONTROL, ModifiersState::ALT);
        for (modifiers, input, expected) in [
            (none, down(KeyCode::KeyW, "z", "z"), "press Z at KeyW"),
            (none, down(KeyCode::Numpad7, "7", "7"), "press 7 at Numpad7"),
            (none, down(KeyCode::KeyW, "ц", "ц"), "press W at KeyW"),
            (none, down(KeyCode::BracketLeft, "х", "х"), "press [ at BracketLeft"),
            (alt, down(KeyCode::Digit5, "[", "5"), "press [ at Digit5"),
            (control | alt, down(KeyCode::Digit8, "[", "8"), "press [ at Digit8"),
            (alt, down(KeyCode::KeyR, "r", "r"), "nothing"),
            (alt, down(KeyCode::KeyR, "®", "r"), "nothing"),
            (control, down(KeyCode::KeyR, "r", "r"), "shortcut R at KeyR"),
        ] {
            assert_eq!(first_event(&mut DesktopKeyboard { modifiers, ..DesktopKeyboard::default() }, &input), expected);
        }
    }

    #[test]
    fn the_super_key_gives_shortcuts_only_on_a_mac() {
        let (command, alt) = (ModifiersState::SUPER, ModifiersState::ALT);
        for (has_command_key, modifiers, expected) in [
            (true, command, "shortcut S at KeyS"),
            (true, ModifiersState::CONTROL, "shortcut S at KeyS"),
            (true, command | alt, "nothing"),
            (false, command, "nothing"),
        ] {
            let mut keyboard = DesktopKeyboard { modifiers, has_command_key, ..DesktopKeyboard::default() };
            assert_eq!(first_event(&mut keyboard, &down(KeyCode::KeyS, "s", "s")), expected);
        }
    }

    #[test]
    fn a_key_that_is_held_as_the_focus_returns_does_nothing_until_it_is_pressed_again() {
        let r = || down(KeyCode::KeyR, "r", "r");
        let up = || DesktopKeyEvent { is_down: false, ..r() };
        let mut keyboard = DesktopKeyboard::default();
        assert_eq!(first_event(&mut keyboard, &DesktopKeyEvent { is_synthetic: true, ..r() }), "nothing");
        keyboard.end_of_events();
        assert_eq!(
            [r(), up(), r(), r()].map(|input| first_event(&mut keyboard, &input)),
            ["nothing", "nothing", "press R at KeyR", "repeat R at KeyR"]
        );
    }

    #[test]
    fn a_shortcut_right_after_the_focus_stays_one_if_control_comes_up_first() {
        let r = || down(KeyCode::KeyR, "r", "r");
        let mut keyboard = DesktopKeyboard { modifiers: ModifiersState::CONTROL, ..DesktopKeyboard::default() };
        keyboard.translate(&DesktopKeyEvent { is_synthetic: true, ..r() });
        keyboard.translate(&r());
        keyboard.modifiers = ModifiersState::empty();
        assert_eq!(first_event(&mut keyboard, &DesktopKeyEvent { is_down: false, ..r() }), "shortcut R at KeyR");
    }

    #[test]
    fn a_tap_right_after_the_focus_counts_but_repeats_do_not() {
        let r = || down(KeyCode::KeyR, "r", "r");
        for (presses, expected) in [(1, "press R at KeyR"), (2, "nothing")] {
            let mut keyboard = DesktopKeyboard::default();
            keyboard.translate(&DesktopKeyEvent { is_synthetic: true, ..r() });
            assert!((0..presses).all(|_| keyboard.translate(&r()).is_empty()));
            assert_eq!(first_event(&mut keyboard, &DesktopKeyEvent { is_down: false, ..r() }), expected);
        }
    }
}
