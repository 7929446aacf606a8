//! Builds the controls of a touch screen from the first player's actions.

use crate::app::game::state::{Pause, Status};
use crate::app::input::{KeyBindings, TouchButton, TouchControls, TouchSurface, TouchTool};
use crate::pack::{Command, Rules};
use crate::source::name_as_words;
use crate::world::{Button, Player};

/// A game's touch controls. The buttons keep their positions during play, so that none moves from under a thumb.
pub fn touch_controls(rules: &Rules, bindings: &KeyBindings, status: &Status) -> TouchControls {
    let mut controls = TouchControls {
        surface: surface(status),
        ways: Vec::new(),
        tools: Vec::new(),
        actions: Vec::new(),
        commands: command_buttons(rules, bindings, status),
    };
    for (id, action) in rules.actions.iter_enumerated() {
        let presses = bindings.presses_of_button(Button { player: Player(0), action: id });
        let Some(key) = presses.min_by_key(|press| press.key.is_mouse() != action.gesture.is_some()) else { continue };
        let button = TouchButton { label: name_as_words(&action.name), key };
        match (action.gesture, action.way) {
            (Some(gesture), _) => controls.tools.push(TouchTool { button, gesture }),
            (None, Some(way)) => controls.ways.push((way, button.key)),
            (None, None) => controls.actions.push(button),
        }
    }
    // The left mouse button's tool comes first, so that a tap does what a click does.
    controls.tools.sort_by_key(|tool| !tool.button.key.is_left_button());
    controls
}

fn surface(status: &Status) -> TouchSurface {
    if !status.takes_actions() || matches!(status.pause, Pause::Requested | Pause::Quiet) || status.has_offer {
        TouchSurface::InactiveGame
    } else if status.is_real_time {
        TouchSurface::RealTime
    } else {
        TouchSurface::Turns
    }
}

fn command_buttons(rules: &Rules, bindings: &KeyBindings, status: &Status) -> Vec<TouchButton> {
    let first = if status.is_stopped {
        (Command::Pause, "go on")
    } else if status.is_over {
        (Command::Confirm, status.confirm_label())
    } else if status.can_answer_offer() {
        (Command::Confirm, "pick")
    } else {
        (Command::Pause, "pause")
    };
    let mut commands = vec![first, (Command::Rewind, status.rewind_label()), (Command::Restart, "restart")];
    if rules.has_hints() {
        commands.push((Command::Hint, "hint"));
    }
    if status.has_levels {
        commands.push((Command::Levels, "levels"));
    }
    commands.push((Command::Menu, "menu"));
    let button = |(command, label)| {
        Some(TouchButton { label: name_as_words(label), key: bindings.presses_of_command(command).next()? })
    };
    commands.into_iter().filter_map(button).collect()
}
