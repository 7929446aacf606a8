//! The window's built-in commands, such as pause and rewind, and their default keys.

use super::keys::Key;
use crate::source::{Diagnostic, Fields, Node, index_of_name};
use crate::world::Way;

/// Something that the window does in any game, unlike an `Action`, which a ruleset defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Restart,
    Confirm,
    /// Closes the topmost panel, or else opens the pause menu. On the end screen it leaves the game.
    Menu,
    /// Pauses without the pause menu, and shows the timeline.
    Timeline,
    /// Opens the settings over the game.
    Settings,
    /// Leaves the game for the screen that opened it.
    Quit,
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
    /// Moves the cursor, in a game that uses the pointer.
    Cursor(Way),
    /// Moves the view, in a game that does not use the pointer.
    Pan(Way),
    ZoomIn,
    ZoomOut,
    ResetView,
    ScrollLog,
    /// Moves the focus to the HUD's next button.
    NextButton,
    MusicQuieter,
    MusicLouder,
    PreviousLevel,
    NextLevel,
    Levels,
    /// Shows the next move of a solution.
    Hint,
    /// Opens the current level in the editor, or returns to the editor.
    Edit,
}

/// The features of a game that decide which commands it offers.
#[derive(Clone, Copy, Default)]
pub struct GameFeatures {
    pub has_pointer: bool,
    pub has_levels: bool,
    pub has_hints: bool,
    pub has_log: bool,
    /// Whether the game's HUD has buttons.
    pub has_buttons: bool,
    pub has_music: bool,
    /// Whether the game reads map files, which the editor can then edit.
    pub has_maps: bool,
}

impl Command {
    /// Each command, with its name in files and its default keys. A ruleset or a player can change the keys.
    /// If a game offers two commands with the same default key, the earlier one gets it.
    const ALL: [(Command, &str, &str); 42] = [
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
        (Command::NextButton, "next_button", "Tab F6 PadX PadB"),
        // The pause menu has a button for each of these, so they have no keys by default.
        (Command::Timeline, "timeline", ""),
        (Command::Settings, "settings", ""),
        (Command::Quit, "quit", ""),
    ];

    /// The commands that a game with these features offers, each with its name and default keys.
    pub fn offered(features: GameFeatures) -> impl Iterator<Item = (Command, &'static str, &'static str)> {
        Command::ALL.into_iter().filter(move |(command, ..)| match command {
            Command::Cursor(_) => features.has_pointer,
            Command::Pan(_) => !features.has_pointer,
            Command::Hint => features.has_hints,
            Command::Edit => features.has_maps,
            Command::ScrollLog => features.has_log,
            Command::NextButton => features.has_buttons,
            Command::MusicQuieter | Command::MusicLouder => features.has_music,
            _ => features.has_levels || !command.is_for_levels(),
        })
    }

    /// Whether the command changes the level. It needs no key, because the menu can do the same.
    pub fn is_for_levels(self) -> bool {
        matches!(self, Command::PreviousLevel | Command::NextLevel | Command::Levels)
    }

    /// Whether the command only changes what is shown. It needs no key, because the mouse can do the same.
    pub fn is_for_view(self) -> bool {
        matches!(self, Command::Pan(_) | Command::ZoomIn | Command::ZoomOut | Command::ResetView | Command::ScrollLog)
    }

    /// Reads one entry of a `keys` table, such as `"debug": "Tab"`.
    pub fn read_binding(_: &Fields, name: &str, node: &Node) -> Result<(Command, Vec<Key>), Diagnostic> {
        Ok((Command::named(name).map_err(|cause| node.key_span(name).error(cause))?, Key::read_list(node)?))
    }

    pub fn named(name: &str) -> Result<Command, String> {
        Ok(Command::ALL[index_of_name("command", name, Command::ALL.iter().map(|(_, known, _)| *known))?].0)
    }

    /// The command's name in rulesets and in `settings.json`.
    pub fn name(self) -> &'static str {
        Command::ALL.iter().find(|(command, ..)| *command == self).map_or("", |(_, name, _)| name)
    }

    pub fn default_keys(self) -> Vec<Key> {
        let all = Command::ALL.iter().filter(|(command, ..)| *command == self);
        all.flat_map(|(.., keys)| keys.split(' ')).filter_map(|name| Key::named(name).ok()).collect()
    }
}
