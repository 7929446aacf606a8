//! The input of one tick: buttons, the pointer, and the answer to an offer.

use super::ids::ActionId;
use crate::limits;
use crate::world::grid::Cell;

/// A player's index. It counts from 0 here, and from 1 wherever people see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub u8);

impl Player {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One of a ruleset's actions, for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    pub player: Player,
    pub action: ActionId,
}

/// A set of a ruleset's actions, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionSet(pub u32);

impl ActionSet {
    pub fn contains(self, action: ActionId) -> bool {
        self.0 >> action.raw() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = ActionId> {
        let end = u32::BITS - self.0.leading_zeros();
        (self.0.trailing_zeros()..end).map(ActionId::from_raw).filter(move |&action| self.contains(action))
    }

    fn insert(&mut self, action: ActionId) {
        self.0 |= 1 << action.raw();
    }

    fn remove(&mut self, action: ActionId) {
        self.0 &= !(1 << action.raw());
    }
}

/// The cell that the mouse or a finger points at while a button is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub cell: Cell,
    /// The cell where the drag began. Without a drag, it equals `cell`.
    pub from: Cell,
}

impl Pointer {
    pub fn at(cell: Cell) -> Pointer {
        Pointer { cell, from: cell }
    }
}

/// Which buttons went down in this tick, and which are down. A pressed button is also held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pressed: [ActionSet; limits::MAX_PLAYERS],
    held: [ActionSet; limits::MAX_PLAYERS],
    /// Set only while a button that uses the pointer is down, so that a hovering mouse does not count as input.
    pub pointer: Option<Pointer>,
    /// The index of the option that is picked from an offer.
    pub answer: Option<u8>,
}

impl Input {
    pub fn pressing(button: Button) -> Input {
        let mut input = Input::default();
        input.press(button);
        input
    }

    pub fn answering(index: u8) -> Input {
        Input { answer: Some(index), ..Input::default() }
    }

    pub fn press(&mut self, button: Button) {
        self.pressed[button.player.index()].insert(button.action);
        self.hold(button);
    }

    pub fn hold(&mut self, button: Button) {
        self.held[button.player.index()].insert(button.action);
    }

    pub fn release(&mut self, button: Button) {
        self.pressed[button.player.index()].remove(button.action);
        self.held[button.player.index()].remove(button.action);
    }

    pub fn pressed_by(&self, player: Player) -> ActionSet {
        self.pressed[player.index()]
    }

    pub fn held_by(&self, player: Player) -> ActionSet {
        self.held[player.index()]
    }

    pub fn is_pressed(&self, button: Button) -> bool {
        self.pressed_by(button.player).contains(button.action)
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held_by(button.player).contains(button.action)
    }

    pub fn has_press(&self) -> bool {
        self.pressed.iter().any(|actions| !actions.is_empty())
    }

    pub fn held_buttons(self) -> impl Iterator<Item = Button> {
        let players =
            (0..limits::MAX_PLAYERS as u8).map(Player).filter(move |&player| !self.held_by(player).is_empty());
        players.flat_map(move |player| self.held_by(player).iter().map(move |action| Button { player, action }))
    }
}
