//! The window's own commands, and the keys that they have by default.

use super::keys::Key;
use crate::source::{Diagnostic, Fields, Node, unknown};
use crate::world::Way;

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
        all.flat_map(|(.., keys)| keys.split(' ')).filter_map(|name| Key::named(name).ok()).collect()
    }
}
