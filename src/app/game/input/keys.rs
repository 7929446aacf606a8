//! What a key press means in a game, and the presses that have to wait for a jump through its history.

use std::collections::VecDeque;

use crate::app::game::state::Status;
use crate::app::input::{DeviceKey, KeyBindings};
use crate::pack::{Command, Key, Rules};
use crate::world::{Button, Cell, Way};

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

/// What a key does in the pause menu or at the timeline, in place of its usual meaning.
pub enum PauseKey {
    /// Moves the highlight to the menu's next (1) or previous (-1) button.
    Move(isize),
    /// Presses the menu's highlighted button.
    Select,
    /// Inspects the next (1) or previous (-1) entity.
    Inspect(isize),
    Command(Command),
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

    /// What the key does in the pause menu. The fixed keys come first, so that no binding can make the menu unusable.
    pub fn in_pause_menu(&self, rules: &Rules, bindings: &KeyBindings) -> Option<PauseKey> {
        match (self.key.key.name(), self.in_list(rules, bindings)) {
            ("Enter" | "PadA", _) => Some(PauseKey::Select),
            ("Escape" | "PadB", _) => Some(PauseKey::Command(Command::Menu)),
            ("Tab", _) | (_, Some(ListKey::Move(Way::Down | Way::Right))) => Some(PauseKey::Move(1)),
            (_, Some(ListKey::Move(_))) => Some(PauseKey::Move(-1)),
            (_, Some(ListKey::Confirm)) => Some(PauseKey::Select),
            _ => None,
        }
    }

    /// What the key does at the timeline. A pad has no buttons to spare, so its D-pad steps and inspects there.
    pub fn at_timeline(&self, bindings: &KeyBindings) -> Option<PauseKey> {
        match self.key.key.name() {
            "PadLeft" => Some(PauseKey::Command(Command::StepBack)),
            "PadRight" => Some(PauseKey::Command(Command::StepForward)),
            "PadUp" => Some(PauseKey::Inspect(-1)),
            "PadDown" => Some(PauseKey::Inspect(1)),
            "PadB" => Some(PauseKey::Command(Command::Menu)),
            _ if inspect_key(bindings).is_some_and(|key| key.key == self.key.key) => Some(PauseKey::Inspect(1)),
            _ => None,
        }
    }

    /// The digit at the key's position, since some layouts need Shift for digits. The keypad is left for steering.
    pub fn digit(&self) -> Option<usize> {
        let position = self.key.physical.as_ref().unwrap_or(&self.key.key);
        if position.is_keypad() { None } else { position.on_us_keyboard().name().parse().ok() }
    }
}

/// The keyboard's key that inspects the next entity at the timeline: the first of a few that the game leaves free.
pub fn inspect_key(bindings: &KeyBindings) -> Option<DeviceKey> {
    let keys = ["Tab", "F6", "F9"].into_iter().filter_map(|name| Key::named(name).ok());
    keys.map(|key| DeviceKey::on_us_keyboard(&key))
        .find(|key| bindings.button(key).is_none() && bindings.command(key).is_none())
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
