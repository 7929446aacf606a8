//! Which levels are locked, in a game whose levels unlock in order.
//!
//! A level is open if the player has reached it, or has solved it or the one before it.

use crate::app::screen::AppContext;
use crate::game::Game;
use crate::pack::Setup;
use crate::play::{GameFile, LevelRecords, ReachedLevels, levels_sharing_results};
use crate::world::Outcome;

#[derive(Default)]
pub struct LevelLocks {
    /// For each level, whether the player has reached it. The list is empty if the game locks no levels.
    is_reached: Vec<bool>,
    /// For each level, whether another has the same record, which then does not say which of them was solved.
    shares_record: Vec<bool>,
    /// The level that the player is on, from 1. It is open however they came to it.
    current: usize,
}

impl LevelLocks {
    pub fn read(setup: &Setup, current: usize, context: &mut AppContext) -> LevelLocks {
        if !setup.rules.map.unlocks_in_order() {
            return LevelLocks::default();
        }
        // If the file is damaged, the solved levels still unlock those after them.
        let reached = GameFile::<ReachedLevels>::of(&context.store, &setup.rules).read();
        let is_reached = context.warn_if_err(reached).unwrap_or_default().of_each_level(setup);
        LevelLocks { is_reached, shares_record: levels_sharing_results(setup), current }
    }

    /// Whether the level with this index, from 0, is locked. `records` must be for the same levels.
    pub fn is_locked(&self, index: usize, records: &LevelRecords) -> bool {
        let Some(&is_reached) = self.is_reached.get(index) else { return false };
        let is_solved = |index: usize| {
            let record = || records.results.of_level(&records.setup_of(index).ok()?).ok();
            self.shares_record.get(index) == Some(&false) && record().is_some_and(|record| record.is_solved)
        };
        !(is_reached || index + 1 == self.current || is_solved(index) || is_solved(index - 1))
    }

    /// What a player is told who asks for a locked level.
    pub fn refusal(index: usize) -> String {
        format!("Level {} is locked. Solve level {index} to open it.", index + 1)
    }
}

/// Unlocks the levels up to the one that `game` has come to. Call this when a level or the game has just ended.
pub fn unlock_reached_levels(game: &Game, context: &mut AppContext) {
    let setup = game.setup();
    let count = game.level() + usize::from(game.state().outcome() == Outcome::Won);
    if !setup.rules.map.unlocks_in_order() || count == setup.start_level() {
        return;
    }
    let file = GameFile::<ReachedLevels>::of(&context.store, &setup.rules);
    context.warn_if_err(file.update(|reached| reached.add(ReachedLevels::first(count, setup))));
}
