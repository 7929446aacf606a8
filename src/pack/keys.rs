//! The names of keys, of the buttons of mice and gamepads, and of the window's own commands.

use std::fmt;
use std::sync::LazyLock;

use crate::source::{Diagnostic, Fields, Node, unknown};
use crate::world::Way;

/// The places of the keys that type characters, by their names in browsers, with what a US keyboard has there.
static PLACES: LazyLock<Vec<(String, char)>> = LazyLock::new(|| {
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
    letters.chain(digits).chain(signs.map(|(place, sign)| (place.to_owned(), sign))).collect()
});

/// A key or button by name: one character, one of `Key::NAMES`, or a place on the keyboard.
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
        let names = || Key::NAMES.split_whitespace().chain(PLACES.iter().map(|(place, _)| place.as_str()));
        let known = names().find(|known| known.eq_ignore_ascii_case(name));
        known.map(|known| Key(known.to_owned())).ok_or_else(|| unknown("key", name, names()))
    }

    /// A finger that drags the board. No file can name it, so it is never bound.
    pub fn finger() -> Key {
        Key("Finger".to_owned())
    }

    pub fn is_place(&self) -> bool {
        PLACES.iter().any(|(place, _)| *place == self.0)
    }

    /// For a place, the character that a US keyboard has there. Any other key stays as it is.
    pub fn on_us_keyboard(&self) -> Key {
        let character = PLACES.iter().find(|(place, _)| *place == self.0).map(|(_, character)| character);
        character.map_or_else(|| self.clone(), |character| Key(character.to_string()))
    }

    /// For a character, where a US keyboard has it.
    pub fn place_on_us_keyboard(&self) -> Option<Key> {
        PLACES.iter().find(|(_, character)| self.0.chars().eq([*character])).map(|(place, _)| Key(place.clone()))
    }

    pub fn read_list(node: &Node) -> Result<Vec<Key>, Diagnostic> {
        node.list(|node| Key::named(node.text()?).map_err(|message| node.span.error(message)))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn join<'a>(keys: impl IntoIterator<Item = &'a Key>, between: &str) -> String {
        keys.into_iter().map(Key::to_string).collect::<Vec<_>>().join(between)
    }

    pub fn is_pad(&self) -> bool {
        self.0.starts_with("Pad")
    }

    pub fn is_keypad(&self) -> bool {
        self.0.starts_with("Numpad")
    }

    /// Few mice have that button, so nothing may depend on it.
    pub fn is_back_button(&self) -> bool {
        self.0 == "MouseBack"
    }

    pub fn is_mouse(&self) -> bool {
        self.0.starts_with("Mouse")
    }

    /// The key and the pad's button that do at the cursor what this button of the mouse does.
    pub fn stand_ins(&self) -> Vec<Key> {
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
        // In a line of hints, a comma or dot would read as punctuation.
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

/// Something that the window does, whatever the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Restart,
    Confirm,
    Menu,
    Rewind,
    Forward,
    StepBack,
    StepForward,
    First,
    Last,
    Slower,
    Faster,
    Compare,
    Debug,
    Mute,
    Quieter,
    Louder,
    Fullscreen,
    Help,
    /// Moves the cursor of a game that takes the pointer.
    Cursor(Way),
    /// Moves the view of any other game.
    Pan(Way),
    ZoomIn,
    ZoomOut,
    ResetView,
    ScrollLog,
    MusicQuieter,
    MusicLouder,
    PreviousLevel,
    NextLevel,
    /// Opens the level picker.
    Levels,
    /// Shows the next move of a solution.
    Hint,
    /// Opens the editor on the level, or goes back to it.
    Edit,
}

/// What a game has that brings commands with it.
#[derive(Clone, Copy, Default)]
pub struct Features {
    pub has_pointer: bool,
    pub has_levels: bool,
    pub has_hints: bool,
    pub has_log: bool,
    pub has_music: bool,
    /// Whether it reads maps, which can then be edited.
    pub has_maps: bool,
}

impl Command {
    /// Each command with its name in files, and its keys unless the ruleset or the player says otherwise.
    const ALL: [(Command, &str, &str); 38] = [
        (Command::Pause, "pause", "P PadStart"),
        (Command::Restart, "restart", "R F2"),
        (Command::Confirm, "confirm", "Enter PadA"),
        (Command::Menu, "menu", "Escape MouseBack PadSelect"),
        (Command::Rewind, "rewind", "Z Backspace PadL"),
        (Command::Forward, "forward", "X PadR"),
        (Command::StepBack, "step_back", ","),
        (Command::StepForward, "step_forward", "."),
        (Command::First, "first", "Home"),
        (Command::Last, "last", "End"),
        (Command::Slower, "slower", "["),
        (Command::Faster, "faster", "]"),
        (Command::Compare, "compare", "C"),
        (Command::Debug, "debug", "F3"),
        (Command::Mute, "mute", "M"),
        (Command::Quieter, "quieter", "-"),
        (Command::Louder, "louder", "= +"),
        (Command::Fullscreen, "fullscreen", "F11"),
        (Command::Help, "help", "H F1 PadY"),
        (Command::Cursor(Way::Left), "cursor_left", "Left J PadLeft"),
        (Command::Cursor(Way::Up), "cursor_up", "Up I PadUp"),
        (Command::Cursor(Way::Right), "cursor_right", "Right L PadRight"),
        (Command::Cursor(Way::Down), "cursor_down", "Down K PadDown"),
        (Command::Pan(Way::Up), "pan_up", "I"),
        (Command::Pan(Way::Left), "pan_left", "J"),
        (Command::Pan(Way::Down), "pan_down", "K"),
        (Command::Pan(Way::Right), "pan_right", "L"),
        (Command::ZoomIn, "zoom_in", "PageUp"),
        (Command::ZoomOut, "zoom_out", "PageDown"),
        (Command::ResetView, "reset_view", "V"),
        (Command::ScrollLog, "scroll_log", "Tab"),
        (Command::MusicQuieter, "music_quieter", "F7"),
        (Command::MusicLouder, "music_louder", "F8"),
        (Command::PreviousLevel, "previous_level", "B"),
        (Command::NextLevel, "next_level", "N"),
        (Command::Levels, "levels", "O"),
        (Command::Hint, "hint", "T F4 PadX"),
        (Command::Edit, "edit", "E F5"),
    ];

    /// The entries of `ALL` that a screen has a use for.
    pub fn offered(features: Features) -> impl Iterator<Item = (Command, &'static str, &'static str)> {
        Command::ALL.into_iter().filter(move |(command, ..)| match command {
            Command::Cursor(_) => features.has_pointer,
            Command::Pan(_) => !features.has_pointer,
            Command::Hint => features.has_hints,
            Command::Edit => features.has_maps,
            Command::ScrollLog => features.has_log,
            Command::MusicQuieter | Command::MusicLouder => features.has_music,
            _ => features.has_levels || !command.is_for_levels(),
        })
    }

    /// The menu does what these do, too.
    pub fn is_for_levels(self) -> bool {
        matches!(self, Command::PreviousLevel | Command::NextLevel | Command::Levels)
    }

    /// Whether it changes only what is shown. The mouse does all of these too.
    pub fn is_for_looking(self) -> bool {
        matches!(self, Command::Pan(_) | Command::ZoomIn | Command::ZoomOut | Command::ResetView | Command::ScrollLog)
    }

    /// One entry of a table of keys by command.
    pub fn read_binding(_: &Fields, name: &str, node: &Node) -> Result<(Command, Vec<Key>), Diagnostic> {
        let found = Command::ALL.iter().find(|(_, known, _)| *known == name).map(|&(command, ..)| command);
        let missing =
            || node.key_span(name).error(unknown("command", name, Command::ALL.iter().map(|(_, known, _)| *known)));
        Ok((found.ok_or_else(missing)?, Key::read_list(node)?))
    }

    pub fn default_keys(self) -> Vec<Key> {
        let all = Command::ALL.iter().filter(|(command, ..)| *command == self);
        all.flat_map(|(.., keys)| keys.split(' ')).map(|name| Key(name.to_owned())).collect()
    }
}
