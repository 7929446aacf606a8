//! The state hashes that a recording is checked against.

use crate::game::{Game, hash};
use crate::pack::Rules;
use crate::world::State;

/// State hashes, spread ever more thinly as a game grows.
#[derive(Default)]
pub struct HashChecks {
    pub hashes: Vec<(u64, u64)>,
    doublings: u32,
}

impl HashChecks {
    pub const MOST: usize = 64;

    pub fn of<'a>(states: impl Iterator<Item = &'a State>, rules: &Rules) -> HashChecks {
        let mut hashes: Vec<_> = states.map(|state| (state.tick, hash(state, rules))).collect();
        hashes.dedup();
        HashChecks { hashes, doublings: 0 }
    }

    /// To be called at every tick.
    pub fn offer(&mut self, game: &Game) {
        if game.state().tick.trailing_zeros() >= self.doublings {
            self.hashes.push((game.state().tick, game.hash()));
        }
        if self.hashes.len() > HashChecks::MOST {
            self.doublings += 1;
            self.hashes.retain(|(tick, _)| tick.trailing_zeros() >= self.doublings);
        }
    }

    pub fn ending_with(mut self, game: &Game) -> HashChecks {
        self.hashes.push((game.state().tick, game.hash()));
        self.hashes.dedup();
        self
    }
}
