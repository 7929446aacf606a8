//! The names of keys, and of the buttons of mice and gamepads.

use std::fmt;
use std::sync::LazyLock;

use crate::source::{Diagnostic, Node, unknown_name};

/// The names of physical keys, as in a browser's `KeyboardEvent.code`, with the character that a US keyboard has there.
static PHYSICAL_KEYS: LazyLock<Vec<(String, char)>> = LazyLock::new(|| {
    let letters = ('A'..='Z').map(|letter| (format!("Key{letter}"), letter));
    let digits = ('0'..='9').map(|digit| (format!("Digit{digit}"), digit));
    let signs = [
        ("Backquote", '`'),
        ("Minus", '-'),
        ("Equal", '='),
        ("BracketLeft", '['),
        ("BracketRight", ']'),
        ("Backslash", '\\'),
        ("Semicolon", ';'),
        ("Quote", '\''),
        ("Comma", ','),
        ("Period", '.'),
        ("Slash", '/'),
    ];
    letters.chain(digits).chain(signs.map(|(code, sign)| (code.to_owned(), sign))).collect()
});

/// A key or button, by name: one character, one of `Key::NAMES`, or a physical key such as `KeyW`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(String);

impl Key {
    const NAMES: &str = "Left Right Up Down Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown \
        Shift Control Alt F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
        Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter \
        MouseLeft MouseRight MouseMiddle MouseBack \
        PadLeft PadRight PadUp PadDown PadA PadB PadX PadY PadL PadR PadStart PadSelect";

    pub fn named(name: &str) -> Result<Key, String> {
        if name.chars().count() == 1 && !name.starts_with(char::is_whitespace) {
            return Ok(Key(name.to_uppercase()));
        }
        let names = || Key::NAMES.split_whitespace().chain(PHYSICAL_KEYS.iter().map(|(code, _)| code.as_str()));
        let known = names().find(|known| known.eq_ignore_ascii_case(name));
        known.map(|known| Key(known.to_owned())).ok_or_else(|| unknown_name("key", name, names()))
    }

    /// The pseudo-key for a finger that drags the board. No file can name it, so it is never bound.
    pub fn finger() -> Key {
        Key("Finger".to_owned())
    }

    /// Whether this names a position on the keyboard, such as `KeyW`, whatever that key types.
    pub fn is_physical(&self) -> bool {
        PHYSICAL_KEYS.iter().any(|(code, _)| *code == self.0)
    }

    /// For a physical key, the character that it types on a US keyboard. Any other key is returned unchanged.
    pub fn on_us_keyboard(&self) -> Key {
        let character = PHYSICAL_KEYS.iter().find(|(code, _)| *code == self.0).map(|(_, character)| character);
        character.map_or_else(|| self.clone(), |character| Key(character.to_string()))
    }

    /// For a character, the physical key that types it on a US keyboard.
    pub fn physical_on_us_keyboard(&self) -> Option<Key> {
        PHYSICAL_KEYS.iter().find(|(_, character)| self.0.chars().eq([*character])).map(|(code, _)| Key(code.clone()))
    }

    pub fn read_list(node: &Node) -> Result<Vec<Key>, Diagnostic> {
        node.list(|node| node.parse_text(Key::named))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn is_pad(&self) -> bool {
        self.0.starts_with("Pad")
    }

    pub fn is_keypad(&self) -> bool {
        self.0.starts_with("Numpad")
    }

    /// Whether this is the mouse's back button. Few mice have one, so it must never be a command's only key.
    pub fn is_back_button(&self) -> bool {
        self.0 == "MouseBack"
    }

    pub fn is_mouse(&self) -> bool {
        self.0.starts_with("Mouse")
    }

    /// For a mouse button, the key and the gamepad button that do the same at the cursor.
    pub fn mouse_substitutes(&self) -> Vec<Key> {
        let names: &[&str] = match self.name() {
            "MouseLeft" => &["Space", "PadA"],
            "MouseRight" => &["F", "PadB"],
            "MouseMiddle" => &["G", "PadX"],
            _ => &[],
        };
        names.iter().map(|&name| Key(name.to_owned())).collect()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // In a sentence, a comma or dot would read as punctuation.
        f.write_str(match self.0.as_str() {
            "Escape" => "Esc",
            "," => "Comma",
            "." => "Dot",
            "MouseLeft" => "Click",
            "MouseRight" => "Right-click",
            "MouseMiddle" => "Middle-click",
            name => name,
        })
    }
}
