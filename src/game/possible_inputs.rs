//! Numbers everything that a player can do in one tick.

use super::game::Game;
use crate::pack::{Clock, Gesture};
use crate::world::{ActionId, Button, Input, Player, Pointer};

/// The inputs with at most one key press, as in a turn. They are numbered and not listed, as there are so many drags.
#[derive(Clone, Copy)]
pub struct PossibleInputs<'a>(pub &'a Game);

impl PossibleInputs<'_> {
    pub fn count(self) -> u64 {
        if self.0.is_over() {
            return 0;
        }
        match self.0.offer() {
            Some(offer) => offer.options.len() as u64,
            None => self.waits() + self.buttons().map(|button| self.presses_of(button.action)).sum::<u64>(),
        }
    }

    /// The input with this number, or `None` if the number is not below `count()`.
    pub fn get(self, number: u64) -> Option<Input> {
        if self.0.is_over() {
            return None;
        }
        if let Some(offer) = self.0.offer() {
            return if number < offer.options.len() as u64 { Some(Input::answering(number as u8)) } else { None };
        }
        let Some(mut left) = number.checked_sub(self.waits()) else { return Some(Input::default()) };
        for button in self.buttons() {
            let presses = self.presses_of(button.action);
            if left < presses {
                let mut input = Input::pressing(button);
                input.pointer = self.pointer(button.action, left);
                return Some(input);
            }
            left -= presses;
        }
        None
    }

    /// 1 if pressing nothing is a possible input, and otherwise 0.
    fn waits(self) -> u64 {
        u64::from(self.0.rules().clock == Clock::RealTime)
    }

    fn buttons(self) -> impl Iterator<Item = Button> {
        let rules = self.0.rules();
        let players = (0..rules.players as u8).map(Player);
        players.flat_map(|player| rules.actions.indices().map(move |action| Button { player, action }))
    }

    fn presses_of(self, action: ActionId) -> u64 {
        let cells = self.0.state().grid_size.cell_count() as u64;
        match self.0.rules().actions[action].gesture {
            None => 1,
            Some(Gesture::Drag) => cells * (cells - 1),
            Some(Gesture::Paint) if self.has_strokes() => cells * cells,
            Some(Gesture::Click | Gesture::Paint) => cells,
        }
    }

    /// Whether the scripts can tell a stroke from a click on its last cell.
    fn has_strokes(self) -> bool {
        ["stroke", "dragged_from"].iter().any(|name| self.0.compiled().is_read_in_ticks(name))
    }

    /// The action's pointer with this number: first all clicks, then drags to the next cell, and so on.
    fn pointer(self, action: ActionId, number: u64) -> Option<Pointer> {
        let grid_size = self.0.state().grid_size;
        let cells = grid_size.cell_count() as u64;
        let min_distance = u64::from(self.0.rules().actions[action].gesture? == Gesture::Drag);
        let from = number % cells;
        let to = (from + min_distance + number / cells) % cells;
        Some(Pointer { from: grid_size.cell_at(from as usize), cell: grid_size.cell_at(to as usize) })
    }
}
