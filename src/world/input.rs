//! One tick's input.

use crate::limits;

/// Counted from 0 here, and from 1 wherever people see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player(pub u8);

/// One of a ruleset's actions, for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    pub player: Player,
    pub action: usize,
}

/// Which buttons went down in this tick, and which are down. A pressed button is also held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pressed: [u32; limits::PLAYERS],
    held: [u32; limits::PLAYERS],
}

impl Input {
    pub fn press(&mut self, button: Button) {
        self.pressed[usize::from(button.player.0)] |= 1 << button.action;
        self.hold(button);
    }

    pub fn hold(&mut self, button: Button) {
        self.held[usize::from(button.player.0)] |= 1 << button.action;
    }

    pub fn release(&mut self, button: Button) {
        self.pressed[usize::from(button.player.0)] &= !(1 << button.action);
        self.held[usize::from(button.player.0)] &= !(1 << button.action);
    }

    /// One bit for each action.
    pub fn pressed_by(&self, player: Player) -> u32 {
        self.pressed[usize::from(player.0)]
    }

    pub fn held_by(&self, player: Player) -> u32 {
        self.held[usize::from(player.0)]
    }

    pub fn is_pressed(&self, button: Button) -> bool {
        self.pressed_by(button.player) >> button.action & 1 == 1
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held_by(button.player) >> button.action & 1 == 1
    }

    pub fn has_press(&self) -> bool {
        self.pressed != [0; limits::PLAYERS]
    }

    pub fn held_buttons(self) -> impl Iterator<Item = Button> {
        let players = (0..limits::PLAYERS as u8).map(Player).filter(move |&player| self.held_by(player) != 0);
        let buttons = players.flat_map(|player| (0..limits::ACTIONS).map(move |action| Button { player, action }));
        buttons.filter(move |&button| self.is_held(button))
    }
}
