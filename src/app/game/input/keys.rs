//! What a key press means in a game, and the presses that have to wait for a jump through its history.

use std::collections::VecDeque;

use crate::app::game::state::Status;
use crate::app::input::{DeviceKey, KeyBindings};
use crate::game::Game;
use crate::pack::Command;
use crate::world::{Button, Cell, Way};

pub struct KeyPress {
    pub key: DeviceKey,
    pub with_control: bool,
    /// Where the cursor was when the key went down, unless it was hidden.
    pub cell: Option<Cell>,
}

/// What a key does while the game waits for the answer to an offer. Each number is the index of an option.
pub enum OfferKey {
    Select(usize),
    Answer(usize),
    /// The key is bound to one of the game's actions, which do nothing during an offer.
    Ignore,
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

    /// What the key does to the game's offer, in which option `selected` is marked. `None` if it keeps its usual
    /// meaning.
    pub fn in_offer(&self, selected: usize, game: &Game, bindings: &KeyBindings) -> Option<OfferKey> {
        if self.with_control {
            return None;
        }
        let offer = game.offer()?;
        let action = bindings.button(&self.key).map(|button| &game.rules().actions[button.action]);
        let count = offer.options.len();
        let selected = selected.min(count - 1);
        match (self.key.key.name(), action.and_then(|action| action.way), bindings.command(&self.key)) {
            ("Up" | "PadUp", ..) | (_, Some(Way::Up), _) => Some(OfferKey::Select((selected + count - 1) % count)),
            ("Down" | "PadDown", ..) | (_, Some(Way::Down), _) => Some(OfferKey::Select((selected + 1) % count)),
            ("Enter" | "PadA", ..) | (_, _, Some(Command::Confirm)) => Some(OfferKey::Answer(selected)),
            ("Escape" | "PadB", ..) if offer.way_out.is_some() => offer.way_out.map(OfferKey::Answer),
            _ => match self.digit() {
                Some(number) if (1..=count).contains(&number) => Some(OfferKey::Answer(number - 1)),
                _ if action.is_some() => Some(OfferKey::Ignore),
                _ => None,
            },
        }
    }

    /// The digit at the key's position, since some layouts need Shift for digits. The keypad is left for steering.
    fn digit(&self) -> Option<usize> {
        let position = self.key.physical.as_ref().unwrap_or(&self.key.key);
        if position.is_keypad() { None } else { position.on_us_keyboard().name().parse().ok() }
    }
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
