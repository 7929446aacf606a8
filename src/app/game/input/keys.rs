//! What a key press means in a game, and the presses that have to wait for a jump through its history.

use std::collections::VecDeque;

use crate::app::game::state::Status;
use crate::app::input::{DeviceKey, KeyBindings};
use crate::pack::{Command, Rules};
use crate::world::{Button, Cell, Player, Way};

pub struct KeyPress {
    pub key: DeviceKey,
    pub with_control: bool,
    /// Where the cursor was when the key went down, unless it was hidden.
    pub cell: Option<Cell>,
}

/// What a key does among the options of an offer, or among the HUD's buttons.
pub enum ListKey {
    /// Moves the selection in a straight direction.
    Move(Way),
    Confirm,
    Back,
}

impl KeyPress {
    /// The game's action that the key is bound to.
    pub fn button(&self, bindings: &KeyBindings) -> Option<Button> {
        if self.with_control && !bindings.binds_control_key() { None } else { bindings.button(&self.key) }
    }

    /// The key's command. With Ctrl only rewinding counts, since Ctrl+R and the like are habits from other programs.
    pub fn command(&self, bindings: &KeyBindings) -> Option<Command> {
        bindings.command(&self.key).filter(|&command| !self.with_control || command == Command::Rewind)
    }

    /// What the key does in a list. The keys that steer, or that move the cursor, work as the arrows do.
    pub fn in_list(&self, rules: &Rules, bindings: &KeyBindings) -> Option<ListKey> {
        let name = self.key.key.name();
        let arrow = Way::named(&name.trim_start_matches("Pad").to_lowercase());
        let action = bindings.button(&self.key).map(|button| &rules.actions[button.action]);
        let way = arrow.or(action.and_then(|action| action.way)).filter(|way| !way.is_diagonal());
        match (name, way, bindings.command(&self.key)) {
            (_, Some(way), _) => Some(ListKey::Move(way)),
            (.., Some(Command::Cursor(way))) if action.is_none() => Some(ListKey::Move(way)),
            ("Enter" | "PadA", ..) | (.., Some(Command::Confirm)) => Some(ListKey::Confirm),
            ("Escape" | "PadB", ..) => Some(ListKey::Back),
            _ => None,
        }
    }

    /// The digit at the key's position, since some layouts need Shift for digits. The keypad is left for steering.
    pub fn digit(&self) -> Option<usize> {
        let position = self.key.physical.as_ref().unwrap_or(&self.key.key);
        if position.is_keypad() { None } else { position.on_us_keyboard().name().parse().ok() }
    }
}

/// The keys that move the pause panel's focus: those of `Command::NextButton`, and its default keys unless they give
/// another command. So a game without buttons of its own has them too, and its actions keep them during play.
pub fn pause_focus_keys(rules: &Rules, bindings: &KeyBindings) -> Vec<DeviceKey> {
    let defaults = Command::NextButton.default_keys();
    let defaults = defaults.iter().map(|key| bindings.press_of(key, Player(0)));
    let is_free = |key: &DeviceKey| {
        !is_direction(key, rules, bindings) && matches!(bindings.command(key), None | Some(Command::NextButton))
    };
    bindings.presses_of_command(Command::NextButton).chain(defaults).filter(is_free).collect()
}

/// Whether a key is bound to an action that has a direction.
pub fn is_direction(key: &DeviceKey, rules: &Rules, bindings: &KeyBindings) -> bool {
    bindings.button(key).is_some_and(|button| rules.actions[button.action].way.is_some())
}

/// The presses made in a turn-based game during a jump through its history, oldest first.
///
/// They wait until the jump arrives, because a turn played half way would discard moves that the player meant to keep.
#[derive(Default)]
pub struct DeferredPresses(VecDeque<KeyPress>);

impl DeferredPresses {
    pub fn must_wait(&self, press: &KeyPress, bindings: &KeyBindings, status: &Status) -> bool {
        if status.is_real_time || !status.is_seeking && self.0.is_empty() {
            return false;
        }
        if press.button(bindings).is_some() && status.is_played_by_person {
            return !status.is_covered;
        }
        match press.command(bindings) {
            // A jump to the first or last tick ends there wherever it starts.
            Some(Command::First | Command::Last) => !self.0.is_empty(),
            Some(Command::Rewind | Command::Forward | Command::StepBack | Command::StepForward) => true,
            Some(Command::Restart | Command::Compare) => true,
            _ => false,
        }
    }

    pub fn push(&mut self, press: KeyPress) {
        self.0.push_back(press);
    }

    pub fn pop_due(&mut self, status: &Status) -> Option<KeyPress> {
        if status.is_seeking || status.is_covered { None } else { self.0.pop_front() }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
