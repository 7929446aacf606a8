//! Builds the controls of a touch screen from the first player's actions.

use crate::app::game::draw::GameViewport;
use crate::app::game::state::{Pause, Status};
use crate::app::input::{KeyBindings, TouchButton, TouchControls, TouchEffect, TouchIcon, TouchSurface, TouchTool};
use crate::game::Game;
use crate::pack::{Command, Hud, HudPlace, HudTree, Rules};
use crate::source::name_as_words;
use crate::world::{ActionId, Button, Player};

/// A game's touch controls. The buttons keep their positions during play, so that none moves from under a thumb.
pub fn touch_controls(game: &Game, bindings: &KeyBindings, status: &Status, viewport: &GameViewport) -> TouchControls {
    let rules = game.rules();
    let mut controls = TouchControls {
        surface: surface(status),
        ways: Vec::new(),
        tools: Vec::new(),
        actions: Vec::new(),
        commands: command_buttons(rules, bindings, status),
        logs: viewport.frame().hud.logs(rules, &viewport.assets().shaper).map(|(area, _)| area).collect(),
    };
    for (id, action) in rules.actions.iter_enumerated() {
        let presses = bindings.presses_of_button(Button { player: Player(0), action: id });
        let Some(key) = presses.min_by_key(|press| press.key.is_mouse() != action.gesture.is_some()) else { continue };
        let label = name_as_words(&action.name);
        match (action.gesture, action.way) {
            (Some(gesture), _) => controls.tools.push(TouchTool { label, key, gesture }),
            (None, Some(way)) => controls.ways.push((way, key)),
            (None, None) if has_hud_button(rules, id) => {}
            (None, None) => controls.actions.push(TouchButton::new(&label, key)),
        }
    }
    // The left mouse button's tool comes first, so that a tap does what a click does.
    controls.tools.sort_by_key(|tool| !tool.key.is_left_button());
    if !controls.ways.is_empty() {
        controls.commands.extend(zoom_button(game, bindings, viewport));
    }
    controls
}

/// Whether the HUD always shows a button for `action`. One on a canvas does not count, as it may be too small to tap.
fn has_hud_button(rules: &Rules, action: ActionId) -> bool {
    let Hud::Flexible(tree) = &rules.presentation.hud else { return false };
    always_shows_button(tree, &tree.roots, action)
}

fn always_shows_button(tree: &HudTree, indices: &[usize], action: ActionId) -> bool {
    indices.iter().any(|&index| {
        let item = &tree.items[index];
        let is_always_shown = item.when.is_none() && !matches!(item.place, HudPlace::Pointer);
        let is_the_button = item.button().is_some_and(|button| button.action == action);
        is_always_shown && (is_the_button || always_shows_button(tree, &tree.children[index], action))
    })
}

fn surface(status: &Status) -> TouchSurface {
    if !status.takes_actions() || status.has_offer {
        TouchSurface::InactiveGame
    } else if matches!(status.pause, Pause::Requested | Pause::Quiet) {
        TouchSurface::Paused { is_real_time: status.is_real_time }
    } else if status.is_real_time {
        TouchSurface::RealTime
    } else {
        TouchSurface::Turns
    }
}

fn command_buttons(rules: &Rules, bindings: &KeyBindings, status: &Status) -> Vec<TouchButton> {
    // On a pack's screen this button leads to the menu, so it must not look as if it started the game.
    let (pause_label, pause_icon) = if status.shows_pack_screen {
        ("pause", TouchIcon::Pause)
    } else if status.awaits_first_input {
        ("start", TouchIcon::Resume)
    } else if status.is_stopped {
        ("resume", TouchIcon::Resume)
    } else {
        ("pause", TouchIcon::Pause)
    };
    let rewind_icon = if status.is_real_time { TouchIcon::Rewind } else { TouchIcon::Undo };
    let mut buttons = Vec::from_iter(icon_button(Command::Pause, pause_label, pause_icon, bindings));
    buttons.extend(icon_button(Command::Rewind, status.rewind_label(), rewind_icon, bindings));
    if rules.has_hints() {
        buttons.extend(icon_button(Command::Hint, "hint", TouchIcon::Hint, bindings));
    }
    buttons
}

/// The button that switches between the whole board and the usual view. There is none while those are the same.
fn zoom_button(game: &Game, bindings: &KeyBindings, viewport: &GameViewport) -> Option<TouchButton> {
    let shows_only_part = viewport.layout(game, 1.0).layout.scrolls();
    match (viewport.is_zoomed(), shows_only_part) {
        (false, false) => None,
        (false, true) => Some(TouchButton {
            label: "Show the whole board".to_owned(),
            icon: Some(TouchIcon::ZoomOut),
            effect: TouchEffect::ShowWholeBoard,
        }),
        (true, false) => icon_button(Command::ResetView, "follow the player", TouchIcon::ZoomIn, bindings),
        (true, true) => icon_button(Command::ResetView, "reset the zoom", TouchIcon::ZoomOut, bindings),
    }
}

fn icon_button(command: Command, label: &str, icon: TouchIcon, bindings: &KeyBindings) -> Option<TouchButton> {
    let key = bindings.presses_of_command(command).next()?;
    Some(TouchButton { icon: Some(icon), ..TouchButton::new(&name_as_words(label), key) })
}
