//! Chooses what the help says: a game's rules, and the controls of the device in use.

use crate::app::game::state::Status;
use crate::app::host::CAN_QUIT;
use crate::app::input::InputDevice;
use crate::app::pop_ups::{HelpContents, HelpRow, HelpTable};
use crate::app::widgets::KeyNames;
use crate::pack::{Clock, Command, GameFeatures, Gesture, Rules};
use crate::source::{name_as_words, printable, printable_lines};
use crate::world::{Button, Player};

const MAX_RULES: usize = 16;
const MAX_RULE_CHARACTERS: usize = 1000;
const MAX_NAME_CHARACTERS: usize = 40;

const GAME: &str = "Game";
const TIME: &str = "Time";
const VIEW: &str = "View";
const SOUND: &str = "Sound";
const MAKING: &str = "For makers";

pub fn help_contents(rules: &Rules, status: &Status, keys: KeyNames, seed: u64) -> HelpContents {
    let mut tables = if keys.device == InputDevice::Touch {
        gesture_tables(rules, keys)
    } else {
        action_tables(rules, keys).chain(command_tables(rules, status, keys)).collect()
    };
    tables.retain(|table| !table.rows.is_empty());
    let mut notes = Vec::new();
    if status.is_duel {
        notes.push("In a duel, pause before you restart, rewind or leave.".to_owned());
    }
    if !status.is_exported {
        let inspecting = match keys.device {
            InputDevice::Keyboard => "pause and click anything",
            InputDevice::Touch => "pause and tap anything",
            InputDevice::Pad => "open the timeline and choose anything with ↑ and ↓",
        };
        notes.push(format!("For makers: {inspecting} to see why it moved. Seed {seed}."));
    }
    HelpContents {
        title: printable(&rules.title, 80),
        rules: rules.help.iter().take(MAX_RULES).map(|rule| printable_lines(rule, MAX_RULE_CHARACTERS)).collect(),
        tables,
        notes,
    }
}

fn action_name(name: &str) -> String {
    name_as_words(&printable(name, MAX_NAME_CHARACTERS))
}

/// A table of the game's own actions for each player.
fn action_tables(rules: &Rules, keys: KeyNames) -> impl Iterator<Item = HelpTable> {
    (0..rules.players as u8).map(Player).map(move |player| {
        let named = rules
            .actions
            .iter_enumerated()
            .map(|(id, action)| (action_name(&action.name), keys.of_button(Button { player, action: id })));
        HelpTable {
            heading: if rules.players > 1 { format!("Player {}", player.0 + 1) } else { "Controls".to_owned() },
            rows: named.filter(|(_, keys)| !keys.is_empty()).map(|(name, keys)| HelpRow::Keys(name, keys)).collect(),
        }
    })
}

/// The tables of the engine's commands. Commands with the same description share a row.
fn command_tables(rules: &Rules, status: &Status, keys: KeyNames) -> [HelpTable; 5] {
    let features = GameFeatures { has_levels: status.has_levels, has_maps: status.can_edit, ..rules.features() };
    let commands: Vec<Command> = Command::offered(features).map(|(command, ..)| command).collect();
    [GAME, TIME, VIEW, SOUND, MAKING].map(|heading| {
        let description = |&command: &Command| describe(command, rules.clock);
        let mut rows = Vec::new();
        for group in commands.chunk_by(|a, b| description(a) == description(b)) {
            let (table, label) = description(&group[0]);
            let names = if table == heading { keys_of_group(group, keys) } else { Vec::new() };
            if !names.is_empty() {
                rows.push(HelpRow::Keys(label.to_owned(), names));
            }
        }
        if heading == GAME && CAN_QUIT && keys.device == InputDevice::Keyboard {
            rows.push(HelpRow::Keys("Close the window".to_owned(), vec!["Ctrl+Q".to_owned()]));
        }
        HelpTable { heading: heading.to_owned(), rows }
    })
}

/// The keys of commands that share a row: the first key of each, then the second of each, and last the mouse's way.
fn keys_of_group(group: &[Command], keys: KeyNames) -> Vec<String> {
    let mut ranked: Vec<_> =
        group.iter().flat_map(|&command| keys.of_command(command).into_iter().enumerate()).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut names: Vec<String> = ranked.into_iter().map(|(_, name)| name).collect();
    match (group[0], keys.device) {
        (Command::Pan(_), InputDevice::Keyboard) => names.push("Drag".to_owned()),
        (Command::ZoomIn, InputDevice::Keyboard) => names.push("Wheel".to_owned()),
        _ => {}
    }
    names
}

/// The heading of a command's table, and what the command does.
fn describe(command: Command, clock: Clock) -> (&'static str, &'static str) {
    match command {
        Command::Pause => (GAME, "Pause"),
        Command::Restart => (GAME, "Restart"),
        Command::Confirm => (GAME, "Play again"),
        Command::Menu => (GAME, "Menu"),
        Command::Settings => (GAME, "Settings"),
        Command::Quit => (GAME, "Leave the game"),
        Command::Timeline => (TIME, "Timeline"),
        Command::Help => (GAME, "Show this help"),
        Command::Hint => (GAME, "Hint"),
        Command::PreviousLevel | Command::NextLevel => (GAME, "Previous, next level"),
        Command::Levels => (GAME, "Choose a level"),
        Command::Cursor(_) => (GAME, "Move the cursor"),
        Command::Rewind if clock == Clock::RealTime => (TIME, "Rewind (hold)"),
        Command::Rewind => (TIME, "Undo"),
        Command::Forward if clock == Clock::RealTime => (TIME, "Forward (hold)"),
        Command::Forward => (TIME, "Redo"),
        Command::StepBack | Command::StepForward => (TIME, "Step back, forward"),
        Command::First | Command::Last => (TIME, "Go to start, end"),
        Command::Slower | Command::Faster => (TIME, "Slower, faster"),
        Command::Pan(_) => (VIEW, "Pan"),
        Command::ZoomIn | Command::ZoomOut => (VIEW, "Zoom in, out"),
        Command::ResetView => (VIEW, "Usual view"),
        Command::NextButton => (VIEW, "Choose a button"),
        Command::ScrollLog => (VIEW, "Older messages"),
        Command::Fullscreen => (VIEW, "Full screen on, off"),
        Command::Mute => (SOUND, "Mute"),
        Command::Quieter | Command::Louder => (SOUND, "Quieter, louder"),
        Command::MusicQuieter | Command::MusicLouder => (SOUND, "Music down, up"),
        Command::Compare => (MAKING, "Compare rules"),
        Command::Debug => (MAKING, "Debug overlay"),
        Command::Edit => (MAKING, "Level editor"),
    }
}

/// What each gesture does in this game, and to the view.
fn gesture_tables(rules: &Rules, keys: KeyNames) -> Vec<HelpTable> {
    let mut playing = Vec::new();
    if rules.actions.iter().any(|action| action.way.is_some()) {
        playing.push(HelpRow::Gesture("Swipe", "Move, or use the arrows.".to_owned()));
    }
    // A tap does what a click does, so the left mouse button's action comes first.
    let mut tools: Vec<_> = rules.actions.iter_enumerated().filter(|(_, action)| action.gesture.is_some()).collect();
    tools.sort_by_key(|&(action, _)| {
        !keys.bindings.presses_of_button(Button { player: Player(0), action }).any(|press| press.is_left_button())
    });
    let first_gesture = tools.first().and_then(|(_, action)| action.gesture);
    let gesture = if first_gesture == Some(Gesture::Click) { "Tap" } else { "Tap or drag" };
    match tools[..] {
        [] if rules.presentation.window.click_to_walk_avoids.is_some() && rules.clock == Clock::Turns => {
            playing.push(HelpRow::Gesture("Tap", "Walk to that cell.".to_owned()));
        }
        [] => {}
        [(_, only)] => playing.push(HelpRow::Gesture(gesture, format!("{}.", action_name(&only.name)))),
        [(_, first), (_, second), ..] => {
            let effect = format!("{}, or whichever button is highlighted.", action_name(&first.name));
            playing.push(HelpRow::Gesture(gesture, effect));
            // A finger that rests with a tool that paints or drags may be about to move, so it makes no long press.
            if first_gesture == Some(Gesture::Click) {
                playing.push(HelpRow::Gesture(
                    "Long press",
                    format!("{}, or the other button.", action_name(&second.name)),
                ));
            }
        }
    }
    let buttons = rules.actions.iter().filter(|action| action.way.is_none() && action.gesture.is_none());
    let buttons: Vec<String> = buttons.map(|action| action_name(&action.name)).collect();
    if !buttons.is_empty() {
        playing.push(HelpRow::Gesture("Buttons", format!("{}.", buttons.join(", "))));
    }
    let viewing = vec![
        HelpRow::Gesture("Pinch", "Zoom in or out.".to_owned()),
        HelpRow::Gesture("Two fingers", "Move the view.".to_owned()),
    ];
    vec![
        HelpTable { heading: "Controls".to_owned(), rows: playing },
        HelpTable { heading: VIEW.to_owned(), rows: viewing },
    ]
}
