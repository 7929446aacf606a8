//! One tick's input, as the library's users hold it.

use crate::game::{Game, PossibleInputs};
use crate::pack::Rules;
use crate::world::Input;

/// What the players do in one tick: a key, a click on a cell, a drag, an answer, or in real time nothing.
///
/// It comes from [`Game::actions`](crate::Game::actions) or [`Game::action`](crate::Game::action), and serves any game
/// with the same rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) input: Input,
    /// The hash of the rules that the action is for. An input holds action numbers, which differ between rulesets.
    pub(super) rules_hash: u64,
}

impl Action {
    pub(crate) fn new(input: Input, rules: &Rules) -> Action {
        Action { input, rules_hash: rules.hash }
    }
}

/// An iterator over the actions that are possible now. `nth` takes constant time.
pub(super) struct Actions<'a> {
    pub game: &'a Game,
    pub next: u64,
}

impl Iterator for Actions<'_> {
    type Item = Action;

    fn next(&mut self) -> Option<Action> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Action> {
        let number = self.next.saturating_add(skipped as u64);
        self.next = number.saturating_add(1);
        PossibleInputs(self.game).get(number).map(|input| Action::new(input, self.game.rules()))
    }

    fn count(self) -> usize {
        self.len()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(PossibleInputs(self.game).count().saturating_sub(self.next)).unwrap_or(usize::MAX);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Actions<'_> {}
