//! What the pages about keys call commands, actions and keys.

use crate::app::input::{InputDevice, KeyUse};
use crate::app::widgets::key_name;
use crate::pack::{Command, Key, Rules};
use crate::source::name_as_words;
use crate::world::Way;

/// Each command with its label, in the order of the list. Those that players use most come first.
pub const COMMAND_LABELS: [(Command, &str); 42] = [
    (Command::Cursor(Way::Left), "Cursor left"),
    (Command::Cursor(Way::Up), "Cursor up"),
    (Command::Cursor(Way::Right), "Cursor right"),
    (Command::Cursor(Way::Down), "Cursor down"),
    (Command::Pause, "Pause"),
    (Command::Menu, "Menu"),
    (Command::Restart, "Restart"),
    (Command::Confirm, "Play again, next level"),
    (Command::Rewind, "Undo, rewind"),
    (Command::Forward, "Redo, fast forward"),
    (Command::Hint, "Hint"),
    (Command::Help, "How to play"),
    (Command::Levels, "Choose a level"),
    (Command::PreviousLevel, "Previous level"),
    (Command::NextLevel, "Skip to the next level"),
    (Command::NextButton, "Choose a button"),
    (Command::ScrollLog, "Older messages"),
    (Command::Settings, "Open the settings"),
    (Command::Quit, "Leave the game"),
    (Command::Mute, "Mute"),
    (Command::Quieter, "Quieter"),
    (Command::Louder, "Louder"),
    (Command::MusicQuieter, "Music down"),
    (Command::MusicLouder, "Music up"),
    (Command::Fullscreen, "Full screen"),
    (Command::ZoomIn, "Zoom in"),
    (Command::ZoomOut, "Zoom out"),
    (Command::ResetView, "Usual view"),
    (Command::Pan(Way::Left), "Pan left"),
    (Command::Pan(Way::Up), "Pan up"),
    (Command::Pan(Way::Right), "Pan right"),
    (Command::Pan(Way::Down), "Pan down"),
    (Command::Slower, "Slower"),
    (Command::Faster, "Faster"),
    (Command::Timeline, "Timeline"),
    (Command::StepBack, "Step back"),
    (Command::StepForward, "Step forward"),
    (Command::First, "Go to the start"),
    (Command::Last, "Go to the end"),
    (Command::Edit, "Level editor"),
    (Command::Debug, "Debug overlay"),
    (Command::Compare, "Compare rules"),
];

/// The label of a command or of an action, such as "Pause", "Move left" or "Bomb, player 2".
pub fn label_of(key_use: KeyUse, rules: &Rules) -> String {
    match key_use {
        KeyUse::Command(command) => {
            let label = COMMAND_LABELS.iter().find(|(other, _)| *other == command);
            label.map_or_else(|| name_as_words(command.name()), |(_, label)| (*label).to_owned())
        }
        KeyUse::Button(button) => {
            let action = &rules.actions[button.action];
            let verb = if action.way.is_some() { "move " } else { "" };
            let name = name_as_words(&format!("{verb}{}", action.name));
            if button.player.0 == 0 { name } else { format!("{name}, player {}", button.player.0 + 1) }
        }
    }
}

/// A key's name in a list that has the keys of every device, such as "W" or "Pad A".
pub fn key_label(key: &Key) -> String {
    let key = key.on_us_keyboard();
    match key_name(&key, InputDevice::Pad) {
        Some(button) => format!("Pad {button}"),
        // These pages draw no key caps, so a comma and a dot go by their names.
        None if matches!(key.name(), "," | ".") => key.to_string(),
        None => key_name(&key, InputDevice::Keyboard).unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::GameFeatures;

    #[test]
    fn every_command_has_a_label() {
        for has_pointer in [false, true] {
            let features = GameFeatures {
                has_pointer,
                has_levels: true,
                has_hints: true,
                has_log: true,
                has_buttons: true,
                has_music: true,
                has_maps: true,
            };
            for (command, name, _) in Command::offered(features) {
                assert!(COMMAND_LABELS.iter().any(|(labelled, _)| *labelled == command), "{name}");
            }
        }
    }
}
